"""`wvgrade check`: a student's own run of the grader, on any system."""

from collections.abc import Callable
from pathlib import Path

from autograder.choosing import is_for
from autograder.master import ORIGINAL_SUFFIX, Master
from autograder.notebooks import read_cells
from autograder.rebuild import Paper, rebuild
from autograder.running.examiner import Outcome, examine
from autograder.running.sandbox import Limits, Sandbox
from wvlib.errors import InputError
from wvlib.lab import materials


def find_paper(notebook: Path) -> Paper:
    """The notebook, rebuilt on the assignment that it is most like. Nearer copies come first."""
    cells, beside = read_cells(notebook), notebook.resolve().parent
    folders = [*beside.parents, beside, Path.cwd(), materials()]
    searches = [beside.glob(f"*{ORIGINAL_SUFFIX}")]
    searches += [folder.glob(f"assignments/*/*{ORIGINAL_SUFFIX}") for folder in folders]
    for originals in searches:
        if papers := [*filter(is_for, (rebuild(cells, Master.load(path)) for path in originals))]:
            return max(papers, key=lambda paper: paper.likeness)
    raise InputError(
        f"{notebook} is not one of the assignments. If it is your instructor's own, keep the "
        f"{ORIGINAL_SUFFIX} file that came with it in the same folder."
    )


def _warnings(paper: Paper) -> list[str]:
    """What the tests do not show, but would cost marks."""
    lines = []
    for entry in paper.entries:
        if cell := entry.master:
            if cell.is_solution and cell.points and entry.is_blank:
                lines.append(f"{cell.id} ({cell.points:g} points) has no answer yet.")
            failed = any(isinstance(out, dict) and "ename" in out for out in entry.work.outputs)
            if cell.role == "experiment" and (failed or not entry.work.outputs):
                lines.append(f"{cell.id} has no saved result. Run it and save: grading will not.")
    return lines


def check(paper: Paper, say: Callable[[str], None]) -> dict[str, Outcome]:
    """Run the tests that the paper's master has, and report on them."""
    master = paper.master
    with Sandbox(Limits(master.seconds, master.megabytes, confined=False)) as sandbox:
        outcomes, problems = examine(paper, sandbox, "public")
    for cell in master.tests:
        outcome = outcomes[cell.id]
        say(f"{'FAIL' if outcome.hint else 'pass'}  {cell.id} ({cell.points:g} points)")
        for line in f"{outcome.hint}\n{outcome.details}".strip().splitlines():
            say(f"        {line}")
    for line in [*problems, *paper.repairs, *_warnings(paper)]:
        say(f"Warning: {line}")
    passed = sum(not outcome.hint for outcome in outcomes.values())
    if any(cell.secret for cell in master.tests):
        got, most = (
            sum(o.score for o in outcomes.values()),
            sum(c.points or 0 for c in master.tests),
        )
        say(f"{master.name}: {got:g} of {most:g} automatic points, hidden tests included.")
    else:
        say(f"{master.name}: {passed} of {len(outcomes)} visible tests pass. Grading adds more.")
    return outcomes
