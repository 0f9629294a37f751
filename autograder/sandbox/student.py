"""A student's notebook, running in a worker, seen from the tests' side."""

import builtins
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import psutil
from scipy import sparse

from autograder.assignment.master import defined_names, python_source
from autograder.sandbox import wire
from autograder.sandbox.workers import Sandbox, Worker, WorkerEndedError
from autograder.submission.rebuild import Submission

ALLOWANCES = 6  # of time, for all of a notebook's cells together
ERRORS: dict[str, type[Exception]] = {
    name: kind
    for name, kind in vars(builtins).items()
    if isinstance(kind, type)
    and issubclass(kind, Exception)
    and not name.startswith(("Unicode", "ExceptionG"))
} | {"LinAlgError": np.linalg.LinAlgError}


class Fault(BaseException):
    """The student's code cannot be tested. `hint` holds nothing that their code chose to say."""

    def __init__(self, hint: str, details: str = "") -> None:
        super().__init__(f"{hint} {details}".strip())
        self.hint = hint


class Student:
    """Runs the cells in order, as "Run All" would, and starts again if the worker dies."""

    def __init__(self, submission: Submission, sandbox: Sandbox) -> None:
        self.submission, self.sandbox = submission, sandbox
        self.problems: dict[int, str] = {}  # by place in the submission
        self.sealed = False  # once hidden inputs are in play, no new text is taken from the worker
        self._worker: Worker | None = None
        self._next = self._goal = 0
        self._deaths: dict[int, int] = {}
        self._seconds: dict[int, float] = {}
        self._own_names = {
            name
            for entry in submission.entries
            if entry.master is None and entry.work.type == "code"
            for name in defined_names(entry.work.source)
        }

    def close(self) -> None:
        """End the worker. The next request starts a fresh one."""
        if self._worker:
            self._worker.close()
        self._worker, self._next = None, 0

    def reach(self, place: int) -> Worker:
        """Have every cell before this place run, and start the clock."""
        self._goal = place
        while self._worker is None or self._next < place:
            if self._worker is None:
                master = self.submission.master
                self._worker = self.sandbox.start({n: master.folder / n for n in master.files})
                continue
            try:
                self._run_cell(self._worker, self._next)
                self._next += 1
            except WorkerEndedError as error:
                self._deaths[self._next] = self._deaths.get(self._next, 0) + 1
                self._seconds[self._next] = self.sandbox.limits.seconds
                self._note(self._next, f"{error}.")
                self.close()
        self._worker.start_clock()
        return self._worker

    def _note(self, place: int, problem: str) -> None:
        if not self.sealed:
            self.problems.setdefault(place, f"{self._name(place).capitalize()} {problem}")

    def _run_cell(self, worker: Worker, place: int) -> None:
        entry = self.submission.entries[place]
        role = entry.master.role if entry.master else "own"
        # A cell that killed the worker gets a second try, with its definitions alone. Once the
        # cells before it have used up their time, every cell starts there.
        spent = sum(s for p, s in self._seconds.items() if p < place) / self.sandbox.limits.seconds
        strikes = self._deaths.get(place, 0) + min(spent // ALLOWANCES, 2 if role == "own" else 1)
        answered_elsewhere = (
            entry.master
            and entry.is_blank
            and role == "answer"
            and self._own_names & {*entry.master.names}
        )
        if entry.work.type != "code" or role == "test" or strikes > 1 or answered_elsewhere:
            return
        if role == "experiment" and entry.is_blank:
            return
        worker.start_clock()
        source, brief = python_source(entry.work.source), strikes > 0 or role == "experiment"
        reply = worker.ask("run", source=source, number=place, definitions_only=brief)
        with suppress(psutil.Error):
            self._seconds.setdefault(place, worker.used())
        if "error" in reply and role in ("own", "answer") and not entry.is_blank:
            kind, text, where = self._details(reply["error"])
            if kind != "ReferenceLibraryError" or role == "answer":
                self._note(place, f"raised {kind}{where.partition(' of ')[0]}: {text}")

    def _name(self, place: int) -> str:
        entry = self.submission.entries[place]
        first_line = entry.work.source.strip().partition("\n")[0][:40]
        return f"cell {entry.master.id}" if entry.master else f"your cell `{first_line}`"

    def _details(self, error: Any) -> tuple[str, str, str]:
        """An error's type, text and place. The worker may send anything, so little is believed."""
        error = error if isinstance(error, dict) else {}
        known = (*ERRORS, "SystemExit", "ReferenceLibraryError", "NotPlainDataError")
        kind = error["kind"] if error.get("kind") in known else "Exception"
        where = ""
        match error.get("place"):
            case [int(place), int(line)] if 0 <= place < len(self.submission.entries):
                if 0 < line <= self.submission.entries[place].work.source.count("\n") + 1:
                    where = f" on line {line} of {self._name(place)}"
        return kind, str(error.get("text"))[:500].encode(errors="replace").decode(), where

    def _ask(self, do: str, name: str, **request: Any) -> dict[str, Any]:
        try:
            reply = (self._worker or self.reach(self._goal)).ask(do, name=name, **request)
        except WorkerEndedError as error:
            self.close()
            raise Fault(f"`{name}` {error}.") from None
        if "error" in reply:
            raise self._exception(name, *self._details(reply["error"]))
        try:
            return {key: wire.decode(value) for key, value in reply.items()}
        except Exception as error:
            raise Fault(f"`{name}` gave something that is not plain data.", str(error)) from None

    def _exception(self, name: str, kind: str, text: str, where: str) -> BaseException:
        if kind == "NotImplementedError":
            return Fault(f"`{name}` is not written yet: it raises NotImplementedError.")
        if kind == "ReferenceLibraryError":
            hint = f"`{name}` calls wvlib or gensim, which hold the answers. Write it yourself."
            return Fault(hint, f"({text})")
        if kind == "NotPlainDataError":
            hint = f"`{name}` must give numbers, strings, arrays or containers of them."
            return Fault(hint, f"It gave {text}.")
        if kind == "MemoryError":
            return Fault(f"`{name}` needs more than {self.sandbox.limits.megabytes} MB of memory.")
        # The same type as in the student's kernel, so that a test can expect a ValueError.
        error = ERRORS.get(kind, RuntimeError)(text)
        error.fault = Fault(f"`{name}` raised {kind}{where}.", text)  # type: ignore[attr-defined]
        return error

    def look_up(self, name: str) -> Any:
        """A copy of the student's variable, or a function that calls theirs."""
        reply = self._ask("get", name)
        if "missing" in reply:
            cells = [(p, e.master) for p, e in enumerate(self.submission.entries) if e.master]
            why = [self.problems.get(p, "") for p, cell in cells if name in cell.names]
            raise Fault(" ".join([f"`{name}` is not defined.", *why]).strip())
        return self._proxy(name) if "function" in reply else reply.get("value")

    def _proxy(self, name: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            reply = self._ask("call", name, arguments=wire.encode((args, kwargs)))
            if "arguments" in reply:
                _mirror((args, kwargs), reply["arguments"])
            return reply.get("value")

        call.__name__ = name
        return call


def _mirror(ours: Any, theirs: Any) -> Any:
    """Change our argument as the student's function changed its copy. Returns what now stands."""
    if type(ours) is not type(theirs) and not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return theirs
    if isinstance(ours, np.ndarray) and ours.shape == theirs.shape:
        ours[...] = theirs
    elif sparse.issparse(ours):
        vars(ours).update(vars(theirs))
    elif isinstance(ours, list | tuple):
        items = [*map(_mirror, ours, theirs), *theirs[len(ours) :]]
        if isinstance(ours, tuple):
            return tuple(items)
        ours[:] = items
    elif isinstance(ours, dict | set):
        new = (
            {k: _mirror(ours.get(k), v) for k, v in theirs.items()}
            if isinstance(ours, dict)
            else theirs
        )
        ours.clear()
        ours.update(new)
    else:
        return theirs
    return ours
