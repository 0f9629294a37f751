"""Starting workers: confined ones from a forkserver, or unconfined ones as new processes."""

import os
import secrets
import shutil
import site
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.sandbox import wire
from autograder.sandbox.forkserver import UNSUPPORTED
from autograder.sandbox.watch import Limits, Worker
from wvlib.errors import InputError

KEPT_VARIABLES = ["SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]
if sys.platform == "win32":
    KEPT_VARIABLES.append("PATH")  # where conda's numpy finds MKL
VARIABLES = {
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory allowed
    "MPLBACKEND": "agg",
    "MPL_IGNORE_SYSTEM_FONTS": "1",  # listing them can take many seconds
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
PROBE = """
import os, socket
def works(action):
    try:
        action()
    except OSError:
        return False
    return True
def fork():
    if os.fork() == 0:
        os._exit(0)
actions = {{
    "read a private file": lambda: open({path!r}),
    "change a private file": lambda: os.chmod({path!r}, 0o600),
    "open a socket": socket.socket,
    "start a process": fork,
    "signal a process": lambda: os.kill({pid}, 0),
}}
escapes = [name for name, action in actions.items() if works(action)]
"""


class ConfinementError(InputError):
    """Students' code cannot be confined on this machine."""

    def __str__(self) -> str:
        return (
            f"Students' code cannot be confined here: {self.args[0]}. That takes Linux 5.13 or "
            "newer, with Landlock and libseccomp. To let their code read and change your files, "
            "add --unconfined (or c.WvGrade.unconfined = True in nbgrader_config.py)."
        )


def _launch(scratch: Path, module: str, arguments: tuple[Any, ...], **streams: Any) -> Any:
    """Call a module's `main` in a new Python that knows nothing of the instructor's settings."""
    env = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ} | VARIABLES
    env |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(scratch))
    env["PYTHONUSERBASE"] = site.getuserbase()
    home = str(Path(__file__).parents[2])
    code = (
        f"import sys; sys.path.insert(0, {home!a}); import autograder; "
        f"sys.path.append(sys.path.pop(0)); "
        f"from {__package__}.{module} import main; main(*{arguments!a})"
    )
    command = [sys.executable, "-P", "-B", "-c", code]
    return subprocess.Popen(command, env=env, cwd=scratch, **streams)


def _empty(scratch: Path) -> None:
    """Remove what a worker left. Folders are taken apart from the top: they may be very deep."""
    while leftovers := list(scratch.iterdir()):
        for path in leftovers:
            if path.is_symlink() or not path.is_dir():
                path.unlink()
                continue
            path.chmod(0o700)
            for child in list(path.iterdir()):
                if child.is_dir() and not child.is_symlink():
                    child.chmod(0o700)
                child.rename(scratch / secrets.token_hex(8))
            path.rmdir()


class Forkserver:
    """The examiner's end of a `forkserver` process."""

    def __init__(self, scratch: Path, limits: Limits, with_shell: bool) -> None:
        if sys.platform != "linux":
            raise ConfinementError("this is not Linux")
        self.limits = limits
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = _launch(
                scratch,
                "forkserver",
                (with_shell, limits.megabytes * 2**20, list(limits.hidden)),
                stdin=theirs,
                stderr=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C must not look like a student's crash
            )
        if not self._control.recv(1):
            cause = self.close().strip().rpartition("\n")[2]
            if self._process.returncode == UNSUPPORTED:
                raise ConfinementError(cause)
            cause = cause or f"it ended with status {self._process.returncode}"
            raise InputError(f"Python could not be started for the students' code: {cause}.")

    def fork(self) -> Worker:
        """A fresh, confined worker."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(self._control, [b"+"], [theirs.fileno()])
            requests, replies = ours.makefile("wb"), ours.makefile("rb")
        return Worker(requests, replies, self._reap, self.limits)

    def _reap(self) -> None:
        self._control.sendall(b"-")
        if not self._control.recv(1):
            raise OSError("The sandbox process has died. Run the command again.")

    def close(self) -> str:
        """End the process, and return what it wrote to standard error."""
        self._control.close()
        return str(self._process.communicate()[1].decode(errors="replace"))


class Sandbox:
    """Starts workers one at a time, each in a scratch folder that holds only the files given."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._folder = tempfile.TemporaryDirectory(prefix="wvgrade-", ignore_cleanup_errors=True)
        self.scratch = Path(self._folder.name, "scratch")
        self.scratch.mkdir()
        self._forkservers: dict[bool, Forkserver] = {}
        if limits.confined:
            try:
                self._probe()
            except InputError:
                self.__exit__()
                raise

    @classmethod
    def for_own_code(cls, limits: Limits) -> "Sandbox":
        """One's own code needs no confining, but where it can be, the verdict is the grader's."""
        try:
            return cls(limits)
        except ConfinementError:
            return cls(replace(limits, confined=False))

    def _probe(self) -> None:
        private = Path(self._folder.name, "private")
        private.touch()
        try:
            worker = self.start()
        except EOFError:
            raise ConfinementError("the system call filter did not load") from None
        worker.ask(
            "run", source=PROBE.format(path=str(private), pid=os.getpid()), number=0, skip=[]
        )
        escapes = wire.decode(worker.ask("get", name="escapes")["value"])
        worker.close()
        if escapes:
            raise ConfinementError(f"a trial program could {' and '.join(escapes)}")

    def start(self, files: dict[str, Path] | None = None, with_shell: bool = False) -> Worker:
        """A fresh worker. `files` are copied into its folder, under these names."""
        _empty(self.scratch)
        if self.limits.confined and with_shell not in self._forkservers:
            self._forkservers[with_shell] = Forkserver(self.scratch, self.limits, with_shell)
            _empty(self.scratch)
        for name, file in (files or {}).items():
            (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, self.scratch / name)
        if self.limits.confined:
            return self._forkservers[with_shell].fork()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = _launch(self.scratch, "worker", (with_shell,), **pipes)
        return Worker(process.stdin, process.stdout, process.wait, self.limits)

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *error: object) -> None:
        for forkserver in self._forkservers.values():
            forkserver.close()
        with suppress(OSError):
            _empty(self.scratch)
        self._folder.cleanup()
