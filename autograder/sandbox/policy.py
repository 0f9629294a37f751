"""What a student's code may reach. `confine` enforces it on Linux; elsewhere it is imitated."""

import os
import site
import sys
import sysconfig
from pathlib import Path
from typing import Any

import numpy
import scipy

MAX_FILE_BYTES = 16_000_000
MAX_OPEN_FILES = 256
SYSTEM = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/share/zoneinfo /usr/share/fonts /etc/ld.so.cache "
    "/dev/urandom /sys/devices/system/cpu"
)
REFUSED_EVENTS = ("subprocess.Popen", "os.system", "os.fork", "os.exec", "socket.__new__")
PROCESS_EVENTS = ("os.posix_spawn", "os.forkpty", "_winapi.CreateProcess")


def readable_folders() -> set[Path]:
    """Python, its libraries, and the parts of the system that they need."""
    folders = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    folders += [str(Path(module.__file__ or "").parents[1]) for module in (numpy, scipy)]
    folders += [f"{sys.prefix}/lib", f"{sys.base_prefix}/lib", *SYSTEM.split()]
    return {path for folder in folders if (path := Path(folder).resolve()).exists()}


def imitate_sandbox() -> None:
    """Refuse what the sandbox would, so that every system gives one verdict.

    This catches accidents. It is no defence against code that means to get round it.
    """
    writable = [Path.cwd().resolve(), Path(os.devnull).resolve()]
    readable = [*writable, *readable_folders()]

    def check(name: Any, allowed: list[Path]) -> None:
        if not isinstance(name, int):
            path = Path(os.fsdecode(name)).resolve()
            if not any(path.is_relative_to(folder) for folder in allowed):
                raise PermissionError(f"grading cannot open {name}")

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            check(args[0], writable if args[2] & (os.O_WRONLY | os.O_RDWR) else readable)
        elif event in ("os.mkdir", "os.remove", "os.rmdir"):
            check(args[0], writable)
        elif event in REFUSED_EVENTS + PROCESS_EVENTS:
            raise PermissionError("grading allows no network and no other process")

    sys.addaudithook(hook)
