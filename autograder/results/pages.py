"""HTML from the templates. Every value is escaped, so names and answers stay text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(
    loader=PackageLoader("autograder"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["points"] = lambda value: f"{round(value, 2):g}"


def render(template: str, **values: Any) -> str:
    """One self-contained page."""
    return TEMPLATES.get_template(template).render(values)
