import ast
import sys
import sysconfig
from pathlib import Path

import pytest

from wvlib.lessons.imports import import_lists, imported_modules, source_folders


@pytest.mark.parametrize(
    ("source", "modules"),
    [
        ("import a, b.c as d  # why\nimport a", ["a", "b.c"]),
        ("def f():\n    from a.b.c import (\n        d,\n    )", ["a.b"]),
        ("from . import a\nfrom .b import c", []),
        ('"""Usage:\n\nimport a\n"""\n# import b\nimport c', ["c"]),
        ("import this module first\nimportant = 1", []),
    ],
)
def test_statements(source, modules):
    assert imported_modules(source) == modules


@pytest.mark.parametrize("name", ["shutil.py", "subprocess.py", "http/server.py", "tarfile.py"])
def test_the_pattern_agrees_with_pythons_parser(name):
    source = Path(sysconfig.get_path("stdlib"), name).read_text("utf-8")
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            names.append(node.module)
    assert set(imported_modules(source)) == {".".join(n.split(".")[:2]) for n in names}


def test_a_folder_gives_one_list_for_each_file(tmp_path):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "other.py").write_text("import x, y")
    (tmp_path / "b.py").write_bytes(b"# caf\xe9\r\nimport c\r\nimport d\r\nraise SystemExit")
    (tmp_path / "a.py").write_text("import a, b")
    (tmp_path / "alone.py").write_text("import a")
    (tmp_path / "notes.txt").write_text("import e, f")
    assert import_lists([tmp_path]) == [["a", "b"], ["c", "d"]]


def test_the_folders_are_found_without_importing():
    before = set(sys.modules)
    assert {"numpy", "sklearn", "nltk"} < {folder.name for folder in source_folders()}
    assert not {"sklearn", "nltk"} & (set(sys.modules) - before)
