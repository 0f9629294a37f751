"""The examiner's handle on one worker: asking it things, and ending it in time."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

import psutil

from autograder.assignment.master import MEGABYTES, SECONDS
from autograder.sandbox import wire

TICK = 0.05
MAX_WRITTEN_BYTES = 500_000_000
ASLEEP = (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)


@dataclass(frozen=True)
class Limits:
    """What a worker may use. `hidden` folders stay unreadable even if they lie among libraries."""

    seconds: float = SECONDS
    megabytes: int = MEGABYTES
    confined: bool = True
    hidden: tuple[str, ...] = ()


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
        self.statement: Any = None  # the one that it began last, of the cell that it is running
        self._waiting = False
        self._closed = threading.Event()
        self._slept = self._waited = self._start = self._last_seen = 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def used(self) -> float:
        """The seconds used since the clock was last started."""
        return sum(self.process.cpu_times()[:2]) - self._start + self._slept

    def start_clock(self) -> None:
        """Give the worker a new allowance of time."""
        with suppress(psutil.Error):
            self._start, self._slept, self._waited = sum(self.process.cpu_times()[:2]), 0.0, 0.0

    def _is_asleep(self) -> bool:
        """A thread that waits for another's work is not asleep, or the work would count twice."""
        before, self._last_seen = self._last_seen, sum(self.process.cpu_times()[:2])
        if self._last_seen - before > TICK / 2:
            return False
        if sys.platform != "linux":
            return self.process.status() in ASLEEP
        try:
            return all(psutil.Process(t.id).status() in ASLEEP for t in self.process.threads())
        except psutil.NoSuchProcess:  # a thread has just ended
            return False

    def _broken_limit(self) -> str | None:
        self._waited += TICK
        if self._is_asleep():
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
        self._waiting, self.statement = True, None
        try:
            wire.send(self.requests, {"do": do, **request})
            while "statement" in (reply := wire.receive(self.replies)):
                self.statement = reply["statement"]
            return reply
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
