"""Markdown and LaTeX as HTML that needs no script, can run none, and fetches nothing."""

import base64
import binascii
import html
import re
import secrets
from functools import cache, lru_cache
from typing import Any
from xml.etree import ElementTree

import mistune
import nh3
from latex2mathml.converter import convert

from autograder.submission.read import joined

PICTURES = {"image/png": b"\x89PNG", "image/jpeg": b"\xff\xd8", "image/gif": b"GIF8"}
MAX_FORMULA = 5000  # characters
# As in Jupyter, formulas are taken out first, so that their _ and * are not read as Markdown.
CODE_OR_MATH = re.compile(
    r"""(?P<code>```.*?```|`[^`\n]*`|\\\$)
    | \$\$(?P<block>.{1,5000}?)\$\$
    | \\\\?\[(?P<bracketed>.{1,5000}?)\\\\?\]
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{1,5000}?\\end\{(?P=name)\})
    | \$(?P<inline>(?:[^$\n]|\n(?!\n)){1,5000})\$
    | \\\\?\((?P<parenthesised>.{1,5000}?)\\\\?\)""",
    re.DOTALL | re.VERBOSE,
)
MACRO = re.compile(r"\\(def|newcommand|renewcommand|newenvironment)")  # may expand without end
RELATIONS = ("=", "≈", "≤", "≥", "<", ">", "⇒", "∝")
MATH_TAGS = """math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose
    msub msup msubsup munder mover munderover mtable mtr mtd"""
MATH_ATTRIBUTES = """display displaystyle mathvariant stretchy fence form accent largeop width
    lspace rspace minsize maxsize movablelimits linethickness columnalign scriptlevel notation"""


def picture(bundle: Any) -> tuple[str, str] | None:
    """The type and base64 of a real PNG, JPEG or GIF. SVG and HTML can hold scripts."""
    for kind, signature in PICTURES.items():
        if isinstance(bundle, dict) and kind in bundle:
            try:
                content = base64.b64decode(joined(bundle[kind]))
            except (binascii.Error, ValueError):
                continue
            if content.startswith(signature):
                return kind, base64.b64encode(content).decode()
    return None


def _pieces(formula: ElementTree.Element) -> list[str]:
    """A formula, cut before each relation. Browsers break no line inside one `<math>`."""
    pieces = [""]
    for part in formula[0]:
        if part.tag == "mo" and part.text in RELATIONS and pieces[-1]:
            pieces.append("<mi></mi>")  # so that the sign keeps its space on both sides
        pieces[-1] += ElementTree.tostring(part, "unicode", short_empty_elements=False)
    return pieces


@lru_cache(1000)
def _mathml(latex: str, display: str) -> str:
    """A formula that cannot be converted is shown as it was typed."""
    as_typed = f"<code>{html.escape(latex)}</code>"
    if len(latex) > MAX_FORMULA or MACRO.search(latex):
        return as_typed
    latex = re.sub(r"\\(begin|end)\{(aligned|align|eqnarray\*?)\}", r"\\\1{align*}", latex)
    latex = re.sub(r"\\(begin|end)\{equation\*?\}", "", latex)
    try:
        mathml = convert(latex, display=display)
        mathml = re.sub(r"(?<=<mtext>).*?(?=</mtext>)", lambda m: m[0].replace("<", "&lt;"), mathml)
        pieces = _pieces(ElementTree.fromstring(re.sub(r' xmlns="[^"]*"', "", mathml, count=1)))
    except Exception:  # its errors have no common type
        return as_typed
    is_block = display == "block"
    style = ' displaystyle="true"' if is_block else ""
    joined_up = "<wbr>".join(f"<math{style}>{piece}</math>" for piece in pieces)
    return f"<center>{joined_up}</center>" if is_block else joined_up


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src":  # a picture on a server would tell the student when it is looked at
        return value if re.match(r"data:image/(png|jpeg|gif);base64,", value) else None
    return value if name != "href" or re.match(r"https?://", value) else None


@cache
def _cleaner() -> nh3.Cleaner:
    attributes = {tag: set(MATH_ATTRIBUTES.split()) for tag in MATH_TAGS.split()}
    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS | set(MATH_TAGS.split()),
        attributes=nh3.ALLOWED_ATTRIBUTES | attributes,
        url_schemes={"data", "http", "https"},
        attribute_filter=_attribute,
    )


@cache
def _markdown(is_ours: bool) -> Any:
    plugins = ["strikethrough", "table"]
    return mistune.create_markdown(escape=not is_ours, hard_wrap=not is_ours, plugins=plugins)


def to_html(text: str, attachments: dict[str, Any] | None = None, is_ours: bool = False) -> str:
    """Clean HTML, with pasted pictures kept.

    Unless the text `is_ours`, its line breaks are kept too, and tags in it are shown as text.
    """
    stand_in, formulas = f"x{secrets.token_hex(8)}x", []

    def take_out(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        inline = match["inline"] or match["parenthesised"]
        block = match["block"] or match["bracketed"] or match["environment"]
        formulas.append(_mathml(inline, "inline") if inline else _mathml(block, "block"))
        return f"{stand_in}{len(formulas) - 1}x"

    text = CODE_OR_MATH.sub(take_out, text)
    for name, bundle in (attachments or {}).items():
        if found := picture(bundle):
            address = "data:{};base64,{}".format(*found)
            link = f"](attachment:{name})"
            # One that the text does not link to in the usual way is shown at the end.
            text = (
                text.replace(link, f"]({address})", 1)
                if link in text
                else f"{text}\n\n![]({address})"
            )
    try:
        page = _markdown(is_ours)(text)
    except RecursionError:
        page = f"<pre>{html.escape(text)}</pre>"
    page = re.sub(rf"{stand_in}(\d+)x", lambda match: formulas[int(match[1])], page)
    return _cleaner().clean(re.sub(r"(<br />\s*(?=<center>))|((?<=</center>)<br />)", "", page))
