"""HTML from the templates. Every value is escaped, so names and answers stay text."""

import re
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

from autograder.submission.markdown import to_html
from autograder.words import count


def _with_code(text: str) -> Markup:
    """Plain text, with what is between backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _as_one(lines: list[str]) -> str:
    """Several "Reread" lines as one sentence."""
    return f"Reread {'; '.join(line.removeprefix('Reread ').rstrip('.') for line in lines)}."


TEMPLATES = Environment(
    loader=PackageLoader("autograder"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "points": lambda value: f"{round(value, 2):g}",
    "of": count,
    "as_one": _as_one,
    "with_code": _with_code,
    "markdown": lru_cache(1000)(lambda text: Markup(to_html(text))),
}


def render(template: str, **values: Any) -> str:
    """One self-contained page, or the text of a template that is not HTML."""
    return TEMPLATES.get_template(template).render(values)
