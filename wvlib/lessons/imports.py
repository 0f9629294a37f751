"""Sequences that are not sentences: the modules that each installed Python file imports."""

import os
import re
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

# wvlib requires each of these, so every reader has their source.
PACKAGES = ("matplotlib", "nltk", "numpy", "pandas", "requests", "scipy", "sklearn")
# Other people's packages, and the parts of the standard library that some Pythons come without.
SKIPPED = {
    *("site-packages", "dist-packages", "__pycache__"),
    *("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "lib2to3", "distutils"),
}
TRIPLE_QUOTED = re.compile(r"(\"\"\"|''').*?\1", re.DOTALL)
STATEMENT = re.compile(
    r"^[ \t]*(?:from +(\w[\w.]*) +import\b|import +(\w[\w., ]*?) *(?:[#;].*)?$)", re.MULTILINE
)


def imported_modules(source: str) -> list[str]:
    """The modules that the source imports, once each, cut to two levels; no relative imports.

    A pattern finds them, since parsing thousands of files takes many times as long.

    >>> imported_modules("import os, numpy as np\\nfrom scipy.sparse.linalg import svds")
    ['os', 'numpy', 'scipy.sparse']
    """
    names = [
        ".".join(clause.split()[0].split(".")[:2])
        for module, clauses in STATEMENT.findall(TRIPLE_QUOTED.sub("", source))
        for clause in (module or clauses).split(",")
        if clause.split()[1:2] in ([], ["as"]) and clause.strip()
    ]
    return list(dict.fromkeys(names))


def source_folders() -> list[Path]:
    """The standard library's folder and those of PACKAGES. Nothing is imported."""
    specs = filter(None, map(find_spec, PACKAGES))
    folders = [folder for spec in specs for folder in spec.submodule_search_locations or []]
    return [*map(Path, [sysconfig.get_path("stdlib"), *folders])]


def _python_files(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = sorted(set(inner) - SKIPPED)
        yield from (Path(folder, name) for name in sorted(names) if name.endswith(".py"))


def import_lists(folders: Iterable[Path] | None = None) -> list[list[str]]:
    """A list for each file that imports two modules or more. Files are read, and never run."""
    tops = source_folders() if folders is None else folders
    files = (file for top in tops for file in _python_files(top))
    lists = (imported_modules(file.read_text("utf-8", errors="replace")) for file in files)
    return [modules for modules in lists if len(modules) > 1]
