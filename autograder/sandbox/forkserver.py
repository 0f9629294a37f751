"""A confined process with the libraries loaded, which forks a worker in a few milliseconds.

It never sees a submission: each worker gets its own socket to the examiner.
"""

import gc
import os
import signal
import socket
from pathlib import Path

from autograder.sandbox import confine, worker

UNSUPPORTED = 78  # the exit status when this system cannot confine a process


def main(with_shell: bool, memory: int, hidden: list[str]) -> None:
    """Standard input is the control socket. `memory` is what a worker may add to its size."""
    import resource  # nothing of ours can be imported once the files are restricted

    control = socket.socket(fileno=os.dup(0))
    session = worker.Session(with_shell)
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    try:
        system_calls = confine.system_call_filter()
        confine.restrict_files(Path.cwd(), [Path(folder) for folder in hidden])
    except Exception as error:  # Landlock's and libseccomp's errors have no common type
        os.write(2, f"{type(error).__name__}: {error}".encode())
        os._exit(UNSUPPORTED)
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    gc.freeze()  # or each worker's garbage collector would copy every page
    control.sendall(b"+")
    while channels := socket.recv_fds(control, 1, 1)[1]:
        if (child := os.fork()) == 0:
            try:
                control.close()
                confine.restrict_process(system_calls, pages * resource.getpagesize() + memory)
                session.serve(open(channels[0], "rb"), open(os.dup(channels[0]), "wb"))  # noqa: SIM115
            finally:
                os._exit(0)
        os.close(channels[0])
        try:
            control.recv(1)  # a byte when the examiner is done, or nothing if it has died
        finally:
            os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        control.sendall(b"+")
