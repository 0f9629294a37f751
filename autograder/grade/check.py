"""`wvgrade check`: a student's own run of the grader, on any system."""

from collections.abc import Callable
from pathlib import Path

from autograder.assignment.master import ORIGINAL_SUFFIX, Master
from autograder.sandbox.examiner import Outcome, examine
from autograder.sandbox.workers import Limits, Sandbox
from autograder.submission.read import read_cells
from autograder.submission.rebuild import Submission, rebuild
from autograder.submission.select import is_for
from wvlib.errors import InputError
from wvlib.lab import materials


def find_submission(notebook: Path) -> Submission:
    """The notebook, rebuilt on the assignment that it is most like. Nearer copies come first."""
    cells, beside = read_cells(notebook), notebook.resolve().parent
    folders = [*beside.parents, beside, Path.cwd(), materials()]
    searches = [beside.glob(f"*{ORIGINAL_SUFFIX}")]
    searches += [folder.glob(f"assignments/*/*{ORIGINAL_SUFFIX}") for folder in folders]
    for originals in searches:
        if submissions := [
            *filter(is_for, (rebuild(cells, Master.load(path)) for path in originals))
        ]:
            return max(submissions, key=lambda submission: submission.likeness)
    raise InputError(
        f"{notebook} is not one of the assignments. If it is your instructor's own, keep the "
        f"{ORIGINAL_SUFFIX} file that came with it in the same folder."
    )


def _warnings(submission: Submission) -> list[str]:
    """What the tests do not show, but would cost marks."""
    lines = []
    for entry in submission.entries:
        if cell := entry.master:
            if cell.is_solution and cell.points and entry.is_blank:
                lines.append(f"{cell.id} ({cell.points:g} points) has no answer yet.")
            failed = any(isinstance(out, dict) and "ename" in out for out in entry.work.outputs)
            if cell.role == "experiment" and (failed or not entry.work.outputs):
                lines.append(f"{cell.id} has no saved result. Run it and save: grading will not.")
    return lines


def check(submission: Submission, say: Callable[[str], None]) -> dict[str, Outcome]:
    """Run the tests that the submission's master has, and report on them."""
    master = submission.master
    with Sandbox(Limits(master.seconds, master.megabytes, confined=False)) as sandbox:
        outcomes, problems = examine(submission, sandbox, "public")
    for cell in master.tests:
        outcome = outcomes[cell.id]
        say(f"{'FAIL' if outcome.hint else 'pass'}  {cell.id} ({cell.points:g} points)")
        for line in f"{outcome.hint}\n{outcome.details}".strip().splitlines():
            say(f"        {line}")
    for line in [*problems, *submission.repairs, *_warnings(submission)]:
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
