"""What Gradescope runs: python -m autograder.grade.gradescope ROOT [--unconfined]."""

import json
import sys
from pathlib import Path
from typing import Any

from autograder.assignment.master import Master
from autograder.assignment.materials import SEED
from autograder.grade.one import mark
from autograder.sandbox.workers import Limits, Sandbox
from autograder.submission.select import files_in
from wvlib.files import write_text


def results(root: Path, confined: bool) -> dict[str, Any]:
    """Gradescope's results.json. Visible tests report at once; marks wait for publication."""
    masters = [Master.load(path) for path in sorted(root.glob("source/course/*.master.json"))]
    limits = Limits(masters[0].seconds, masters[0].megabytes, confined, (str(root),))
    files, seed = files_in(root / "submission"), (root / "source" / SEED).read_text("utf-8")
    with Sandbox(limits) as sandbox:
        result, _ = mark(files, masters, sandbox, seed)
    tests: list[dict[str, Any]] = []
    notes = []
    for master in masters:
        notebook = result.notebooks[master.name]
        notes += [notebook.unreadable, *notebook.problems, *notebook.repairs]
        for cell in master.tests:
            outcome = notebook.outcomes[cell.id]
            said = f"{outcome.hint}\n{outcome.details}".strip() or "Passed."
            failed = bool(outcome.hint) and not outcome.hidden
            notes.append(f"{cell.id}, visible part: {said if failed else 'passed.'}")
            tests.append(
                {
                    "name": cell.id if len(masters) == 1 else f"{master.name}/{cell.id}",
                    "score": outcome.score,
                    "max_score": cell.points,
                    "output": said,
                    "output_format": "text",
                    "visibility": "after_published",
                }
            )
    output = "\n".join(filter(None, notes))
    return {
        "output": output,
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    report = results(folder, confined="--unconfined" not in sys.argv)
    write_text(folder / "results" / "results.json", json.dumps(report, indent=1))
