"""What can be told about a cell's code without running it."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

CACHED_CELLS = 2000
# These only measure or silence a cell. Without them, its statements can be run one at a time.
MEASURING_MAGIC = re.compile(r"\A\s*%%(time\b.*|prun\b.*|capture( +--\S+)* *$)", re.MULTILINE)


@lru_cache(CACHED_CELLS)
def python_source(source: str) -> str:
    """A cell as plain Python, with magics and `!` commands translated by IPython itself."""
    source = MEASURING_MAGIC.sub("", source)
    if is_valid(source):
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return str(TransformerManager().transform_cell(source))
    except (SyntaxError, RuntimeError):
        return source


@lru_cache(CACHED_CELLS)
def _tree(source: str) -> ast.Module | None:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_valid(source: str) -> bool:
    """Whether this Python can parse the source."""
    return _tree(source) is not None


def statements(source: str) -> list[ast.stmt]:
    """The statements of a cell, or none if it is not valid."""
    tree = _tree(python_source(source))
    return list(tree.body) if tree else []


def is_definition(statement: ast.stmt) -> bool:
    """Whether a statement is sure to be quick: an import, a def, or an assignment with no call."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def names_set_by(statement: ast.stmt) -> set[str]:
    """The function, class or variables that a statement defines."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


@lru_cache(CACHED_CELLS)
def defined_names(source: str) -> set[str]:
    """The functions, classes and variables that a cell defines at its top level."""
    return {name for statement in statements(source) for name in names_set_by(statement)}


def nodes(source: str) -> Iterator[ast.AST]:
    """Every node of a cell's syntax tree."""
    for statement in statements(source):
        yield from ast.walk(statement)


@lru_cache(CACHED_CELLS)
def imported_packages(source: str) -> set[str]:
    """The packages that a cell imports, inside functions too."""
    modules = []
    for node in nodes(source) if "import" in source else ():
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}
