"""The examiner's handle on workers: starting them, asking them things, and ending them in time."""

import os
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psutil

from autograder.assignment.master import MEGABYTES, SECONDS
from autograder.sandbox import wire
from wvlib.errors import InputError

TICK = 0.05
MAX_WRITTEN_BYTES = 500_000_000
KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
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


@dataclass(frozen=True)
class Limits:
    """What a worker may use. `hidden` folders stay unreadable even if they lie among libraries."""

    seconds: float = SECONDS
    megabytes: int = MEGABYTES
    confined: bool = True
    hidden: tuple[str, ...] = ()


class ConfinementError(InputError):
    """Students' code cannot be confined on this machine."""

    def __str__(self) -> str:
        return (
            f"Students' code cannot be confined here: {self.args[0]}. That takes Linux 5.13 or "
            "newer, with Landlock and libseccomp. To let their code read and change your files, "
            "add --unconfined (or c.WvGrade.unconfined = True in nbgrader_config.py)."
        )


class WorkerEndedError(BaseException):
    """The worker died or was stopped. No `except Exception` in a test can take this for a pass."""


class Worker:
    """One running worker, watched by a thread that ends it when it passes a limit.

    Time is the processor time that it uses plus the time that it sleeps. Waiting for a busy
    processor is neither, so load on the machine cannot fail a right answer.
    """

    def __init__(
        self, requests: IO[bytes], replies: IO[bytes], end: Callable[[], None], limits: Limits
    ) -> None:
        self.requests, self.replies, self._end, self.limits = requests, replies, end, limits
        self.process = psutil.Process(wire.receive(replies)["pid"])  # sent before student code runs
        self.reason = "ended Python, by a crash or by exit()"
        self._waiting = False
        self._closed = threading.Event()
        self._slept = self._waited = self._start = 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def used(self) -> float:
        """The seconds used since the clock was last started."""
        return sum(self.process.cpu_times()[:2]) - self._start + self._slept

    def start_clock(self) -> None:
        """Give the worker a new allowance of time."""
        with suppress(psutil.Error):
            self._start, self._slept, self._waited = sum(self.process.cpu_times()[:2]), 0.0, 0.0

    def _broken_limit(self) -> str | None:
        self._waited += TICK
        if self.process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED):
            self._slept += TICK
        # Windows reports a sleeping process as running, so the wall clock is a last resort.
        if self.used() > self.limits.seconds or self._waited > 60 * self.limits.seconds:
            return f"ran for more than {self.limits.seconds:g} seconds. Look for an endless loop"
        if self.process.memory_info().rss > self.limits.megabytes * 2**20:
            return f"used more than {self.limits.megabytes} MB of memory"
        if sys.platform == "linux" and self.process.io_counters().write_chars > MAX_WRITTEN_BYTES:
            return "wrote far too much output"
        return None

    def _watch(self) -> None:
        with suppress(psutil.Error):
            while not self._closed.wait(TICK):
                if self._waiting and (reason := self._broken_limit()):
                    self.reason = reason
                    self.process.kill()
                    return

    def ask(self, do: str, **request: Any) -> dict[str, Any]:
        """Send a request and wait for the reply."""
        self._waiting = True
        try:
            wire.send(self.requests, {"do": do, **request})
            return wire.receive(self.replies)
        except (EOFError, OSError):
            raise WorkerEndedError(self.reason) from None
        finally:
            self._waiting = False

    def close(self) -> None:
        """End the worker, whatever it is doing."""
        self._closed.set()
        with suppress(psutil.Error):
            self.process.kill()
        for stream in self.requests, self.replies:
            with suppress(OSError):
                stream.close()
        self._end()


class Sandbox:
    """Starts workers one at a time, each in a scratch folder that holds only the files given."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._folder = tempfile.TemporaryDirectory(prefix="wvgrade-", ignore_cleanup_errors=True)
        self.scratch = Path(self._folder.name, "scratch")
        self.scratch.mkdir()
        self._forkserver: subprocess.Popen[bytes] | None = None
        if limits.confined:
            try:
                self._start_forkserver()
                self._probe()
            except ConfinementError:
                self.__exit__()
                raise

    def _launch(self, module: str, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
        env = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        env |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(self.scratch))
        env |= dict.fromkeys(["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"], "1")
        env |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONUSERBASE": site.getuserbase()}
        home = str(Path(__file__).parents[2])
        code = f"import sys; sys.path.append({home!r}); from {__package__}.{module} import main"
        command = [sys.executable, "-P", "-B", "-c", f"{code}; main()", *arguments]
        return subprocess.Popen(command, env=env, cwd=self.scratch, **streams)

    def _start_forkserver(self) -> None:
        if sys.platform != "linux":
            raise ConfinementError("this is not Linux")
        self._control, theirs = socket.socketpair()
        with theirs:
            self._forkserver = self._launch(
                "forkserver",
                str(self.limits.megabytes * 2**20),
                *self.limits.hidden,
                stdin=theirs,
                stderr=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C must not look like a student's crash
            )
        if not self._control.recv(1):
            errors = self._forkserver.communicate()[1].decode(errors="replace").strip().splitlines()
            self._forkserver = None
            raise ConfinementError(errors[-1] if errors else "the sandbox did not start")

    def _probe(self) -> None:
        private = Path(self._folder.name, "private")
        private.touch()
        try:
            worker = self.start()
        except EOFError:
            raise ConfinementError("the system call filter did not load") from None
        source = PROBE.format(path=str(private), pid=os.getpid())
        worker.ask("run", source=source, number=0, definitions_only=False)
        escapes = wire.decode(worker.ask("get", name="escapes")["value"])
        worker.close()
        if escapes:
            raise ConfinementError(f"a trial program could {' and '.join(escapes)}")

    def start(self, files: dict[str, Path] | None = None) -> Worker:
        """A fresh worker. `files` are copied into its folder, under these names."""
        for old in self.scratch.iterdir():
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        for name, file in (files or {}).items():
            (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, self.scratch / name)
        if self._forkserver is None:
            process = self._launch("worker", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert process.stdin and process.stdout
            return Worker(process.stdin, process.stdout, process.wait, self.limits)  # type: ignore[arg-type]
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(self._control, [b"+"], [theirs.fileno()])
            requests, replies = ours.makefile("wb"), ours.makefile("rb")
        return Worker(requests, replies, self._reap, self.limits)

    def _reap(self) -> None:
        self._control.sendall(b"-")
        if not self._control.recv(1):
            raise OSError("The sandbox process has died. Run the command again.")

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *error: object) -> None:
        if self._forkserver:
            self._control.close()
            self._forkserver.communicate()
        self._folder.cleanup()
