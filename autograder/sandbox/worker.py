"""The process that runs a student's code, and answers the examiner's requests."""

import ast
import builtins
import io
import os
import random
import sys
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np

from autograder.sandbox import standins, wire

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
CELL_PREFIX = "<cell "


class Discard(io.TextIOBase):
    """Where the student's prints go."""

    def write(self, text: str) -> int:
        return len(text)


def describe(error: BaseException) -> dict[str, Any]:
    """The nearest built-in type of an error, its text, and its last line in the student's code."""
    ours = (standins.ReferenceLibraryError, wire.NotPlainDataError, np.linalg.LinAlgError)
    kind = next(c for c in type(error).__mro__ if c in ours or c.__module__ == "builtins")
    places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [[int(f[len(CELL_PREFIX) : -1]), n] for f, n in places if f.startswith(CELL_PREFIX)]
    return {"kind": kind.__name__, "text": str(error)[:500], "place": own[-1] if own else None}


def is_definition(statement: ast.stmt) -> bool:
    """Whether a statement is sure to be quick: an import, a def, or an assignment with no call."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, DEFINITIONS)


class Session:
    """A notebook's global names. Each public method is a request."""

    def __init__(self) -> None:
        module = sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(module)
        inert = standins.StandIn("IPython")
        vars(builtins).update(get_ipython=inert, display=inert, input=lambda prompt="": "")

    def run(self, source: str, number: int, definitions_only: bool) -> dict[str, Any]:
        """Run a cell statement by statement, so that one that fails does not lose the others."""
        filename, errors = f"{CELL_PREFIX}{number}>", []
        for statement in ast.parse(source, filename).body:
            if is_definition(statement) or not definitions_only:
                try:
                    exec(compile(ast.Module([statement], []), filename, "exec"), self.names)
                except BaseException as error:  # exit() too
                    errors.append(describe(error))
        return {"error": errors[0]} if errors else {}

    def get(self, name: str) -> dict[str, Any]:
        """A variable's value, or word that it is a function."""
        if name not in self.names:
            return {"missing": True}
        value = self.names[name]
        return {"function": True} if callable(value) else {"value": wire.encode(value)}

    def call(self, name: str, arguments: Any) -> dict[str, Any]:
        """Call a function. If it changed its arguments, they go back too."""
        args, kwargs = given = wire.decode(arguments)
        before = repr(wire.encode(given))
        reply = {"value": wire.encode(self.names[name](*args, **kwargs))}
        after = wire.encode(given)
        return reply if repr(after) == before else reply | {"arguments": after}


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Answer requests until the examiner hangs up."""
    sys.stdout = sys.stderr = Discard()
    sys.stdin = io.StringIO()
    sys.path.append(os.getcwd())  # the assignment's own files
    warnings.simplefilter("ignore")
    random.seed(0)  # so that grading again gives the same marks
    np.random.seed(0)  # noqa: NPY002
    standins.install()
    session = Session()
    wire.send(replies, {"pid": os.getpid()})
    with suppress(EOFError):
        while request := wire.receive(requests):
            try:
                wire.send(replies, getattr(session, request.pop("do"))(**request))
            except BaseException as error:
                wire.send(replies, {"error": describe(error)})


def imitate_sandbox() -> None:
    """Refuse what the sandbox would, so that a self-check gives the instructor's verdict.

    This catches accidents. It is no defence against code that means to get round it.
    """
    import site

    import scipy

    folders = [*site.getsitepackages(), site.getusersitepackages(), os.getcwd(), os.devnull]
    folders += [
        os.path.dirname(os.__file__),
        str(Path(scipy.__file__).parents[1]),
        "/usr/share/zoneinfo",
    ]
    allowed = [Path(folder).resolve() for folder in folders]
    refused = ("subprocess.Popen", "os.system", "os.fork", "os.exec", "os.mkdir", "socket.__new__")

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(args[0], int):
            path = Path(os.fsdecode(args[0])).resolve()
            if not any(map(path.is_relative_to, allowed)):
                raise PermissionError(f"grading cannot open {args[0]}")
        elif event in refused:
            raise PermissionError("grading allows no network, no new folder and no other program")

    sys.addaudithook(hook)


def main() -> None:
    """An unconfined worker that talks on standard input and output. It runs on every system."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    imitate_sandbox()
    serve(requests, replies)
    os._exit(0)
