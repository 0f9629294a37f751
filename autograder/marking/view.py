"""Parts of a graded notebook as HTML. Grading has already made the student's text safe."""

import json
from html import escape
from pathlib import Path
from typing import Any

from markupsafe import Markup

from autograder.assignment.master import Master
from autograder.submission.markdown import picture, to_html
from autograder.submission.sanitise import AS_SUBMITTED


def _outputs(cell: dict[str, Any]) -> str:
    """A cell's figures, and its text in as few boxes as possible."""
    html = ""
    for output in cell["outputs"]:
        text = output.get("text") or "\n".join(output.get("traceback", []))
        if found := picture(output.get("data")):
            html += '<img alt="A saved figure" src="data:{};base64,{}">'.format(*found)
        elif text.strip() and text != AS_SUBMITTED:
            html += f"<pre>{escape(text.rstrip())}</pre>"
    return html.replace("</pre><pre>", "\n")


class GradedNotebook:
    """The notebook that `sanitise.graded_notebook` wrote."""

    def __init__(self, folder: Path, master: Master) -> None:
        content = json.loads((folder / f"{master.name}.ipynb").read_bytes())
        self._cells = content["cells"][1:]  # the first holds notices for formgrader
        self._about = content["metadata"]["wvgrade"]

    def hash_of(self, cell: str) -> str:
        """The hash of the answer that is shown."""
        return str(self._about["hashes"].get(cell, ""))

    def _html(self, cell: dict[str, Any]) -> str:
        if cell["cell_type"] == "code":
            outputs = _outputs(cell)
            return f'<pre class="code">{escape(cell["source"])}</pre>{outputs}'
        if cell["metadata"].get("is_html"):
            return str(cell["source"])
        return to_html(cell["source"], is_ours=True)

    def answer(self, cell: str) -> Markup:
        """The student's answer to a question, with whatever they added beside it."""
        return Markup(
            "".join(self._html(self._cells[p]) for p in self._about["answers"].get(cell, []))
        )

    def elsewhere(self) -> Markup:
        """What else they wrote, which belongs to no question."""
        return Markup("".join(self._html(self._cells[place]) for place in self._about["elsewhere"]))

    def other_files(self) -> list[str]:
        """The names of what they handed in beside the notebook."""
        return list(self._about["files"])

    def results(self, names: list[str]) -> list[tuple[str, Markup]]:
        """The saved outputs of the cells with these ids."""
        cells = {cell["metadata"].get("id"): cell for cell in self._cells if "outputs" in cell}
        return [(name, Markup(_outputs(cells[name]))) for name in names if name in cells]

    def whole(self, mark: str) -> Markup:
        """Every cell. The one with the id `mark` can be scrolled to."""
        parts = []
        for cell in self._cells:
            name = cell["metadata"].get("id")
            kind = (
                "theirs"
                if name is None or cell["metadata"].get("nbgrader", {}).get("solution")
                else "ours"
            )
            kind += " here" if name == mark else ""
            parts.append(f'<section class="{kind}">{self._html(cell)}</section>')
        return Markup("".join(parts))
