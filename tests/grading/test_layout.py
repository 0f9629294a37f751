import ast
from graphlib import TopologicalSorter

from classroom import ROOT


def imports_by_module():
    """The grader's modules, each with those of them that it imports, inside functions too."""
    files = {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
        for file in (ROOT / "autograder").rglob("*.py")
    }
    imports = {}
    for module, file in files.items():
        named = set()
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                named |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
            elif isinstance(node, ast.Import):
                named |= {alias.name for alias in node.names}
        imports[module] = named & files.keys() - {module}
    return imports


def test_no_modules_import_each_other_in_a_circle():
    order = list(TopologicalSorter(imports_by_module()).static_order())
    assert order.index("autograder.course") < order.index("autograder.config")
