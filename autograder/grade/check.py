"""`wvgrade check`: a student's own run of the grader, on any system."""

import sys
from dataclasses import dataclass
from pathlib import Path

from autograder.assignment.master import ORIGINAL_SUFFIX, Master
from autograder.sandbox.examiner import Outcome, examine
from autograder.sandbox.watch import Limits
from autograder.sandbox.workers import Sandbox
from autograder.submission.needs import OLDEST_PYTHON, extra_packages, needs_newer_python
from autograder.submission.read import read_notebook
from autograder.submission.rebuild import Submission
from autograder.submission.select import best_match
from autograder.submission.writing import find_writing
from wvlib.errors import InputError
from wvlib.lab import materials

OLDEST = "{}.{}".format(*OLDEST_PYTHON)


class UnknownNotebookError(InputError):
    """A notebook that is like none of the assignments."""


def find_submission(path: Path) -> Submission:
    """The notebook, rebuilt on the assignment that it is most like. Nearer copies come first."""
    notebook, beside = read_notebook(path), path.resolve().parent
    folders = [*beside.parents, beside, Path.cwd(), materials()]
    searches = [beside.glob(f"*{ORIGINAL_SUFFIX}")]
    searches += [folder.glob(f"assignments/*/*{ORIGINAL_SUFFIX}") for folder in folders]
    for originals in searches:
        if submission := best_match(notebook, [Master.load(original) for original in originals]):
            return submission
    raise UnknownNotebookError(
        f"{path} is not one of the assignments. If it is your instructor's own, keep the "
        f"{ORIGINAL_SUFFIX} file that came with it in the same folder."
    )


def _risks(submission: Submission) -> list[str]:
    """What the tests here do not show, but could cost marks."""
    lines = [
        f"You import {name}, which the course does not install. The grader may not have it."
        for name in extra_packages(submission)
    ]
    written = find_writing(submission).answers
    for entry in submission.entries:
        cell, work = entry.master, entry.work
        if work.type == "code" and not entry.is_blank and needs_newer_python(work.source):
            name = cell.id if cell else work.source.strip().partition("\n")[0][:40]
            lines.append(
                f"Cell `{name}` needs a newer Python than {OLDEST}, which the grader may use."
            )
        if cell and cell.is_solution and cell.points and not written[cell.id]:
            lines.append(f"{cell.id} ({cell.points:g} points) has no answer yet.")
    return lines


def _remarks(submission: Submission) -> list[str]:
    lines = []
    for entry in submission.entries:
        if entry.master and entry.master.role == "experiment":
            outputs = entry.work.outputs
            if not outputs or any(isinstance(out, dict) and "ename" in out for out in outputs):
                name = entry.master.id
                lines.append(f"{name} has no saved result. Run it and save: grading will not.")
    if (ours := sys.version_info[:2]) > OLDEST_PYTHON:
        lines.append(
            f"This is Python {ours[0]}.{ours[1]}. The grader's may be {OLDEST}: "
            "use no function that is newer than that."
        )
    return lines


@dataclass
class Check:
    """The verdict on one notebook. `risks` could cost marks though every test passes."""

    master: Master
    outcomes: dict[str, Outcome]
    risks: list[str]
    remarks: list[str]

    @property
    def passed(self) -> bool:
        """Whether every test did."""
        return not any(outcome.hint for outcome in self.outcomes.values())

    @property
    def total(self) -> str:
        """The verdict in one line."""
        master, outcomes = self.master, self.outcomes.values()
        if any(cell.secret for cell in master.tests):
            got, most = sum(o.score for o in outcomes), sum(c.points or 0 for c in master.tests)
            return f"{master.name}: {got:g} of {most:g} automatic points, hidden tests included."
        passed = sum(not outcome.hint for outcome in outcomes)
        return f"{master.name}: {passed} of {len(outcomes)} visible tests pass. Grading adds more."

    def lines(self, with_passes: bool = True) -> list[str]:
        """Each test's outcome, then the warnings."""
        lines = []
        for cell in self.master.tests:
            outcome = self.outcomes[cell.id]
            if outcome.hint or with_passes:
                verdict = "FAIL" if outcome.hint else "pass"
                lines.append(f"{verdict}  {cell.id} ({cell.points:g} points)")
            said = f"{outcome.hint}\n{outcome.details}".strip()
            lines += [f"        {line}" for line in said.splitlines()]
        return lines + [f"Warning: {line}" for line in self.risks + self.remarks]


def check(submission: Submission) -> Check:
    """Run the tests that the submission's master has."""
    master = submission.master
    with Sandbox.for_own_code(Limits(master.seconds, master.megabytes)) as sandbox:
        outcomes, problems = examine(submission, sandbox, "public")
    remarks = [*problems, *submission.repairs, *_remarks(submission)]
    return Check(master, outcomes, _risks(submission), remarks)
