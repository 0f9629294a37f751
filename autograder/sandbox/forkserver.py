"""A confined process with numpy loaded, which forks a fresh worker in a few milliseconds.

It never sees a submission: each worker gets its own socket to the examiner.
"""

import gc
import os
import signal
import socket
import sys
from pathlib import Path

from autograder.sandbox import confine, worker


def main() -> None:
    """Standard input is the control socket. Arguments: bytes of memory, then folders to hide."""
    import resource  # noqa: F401  (nothing of ours can be imported once the files are restricted)

    control = socket.socket(fileno=os.dup(0))
    memory, *hidden = sys.argv[1:]
    system_calls = confine.system_call_filter()
    confine.restrict_files(Path.cwd(), [*map(Path, hidden)])
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    gc.freeze()  # or each worker's garbage collector would copy every page
    control.sendall(b"+")
    while channels := socket.recv_fds(control, 1, 1)[1]:
        if (child := os.fork()) == 0:
            try:
                control.close()
                confine.restrict_process(system_calls, int(memory))
                worker.serve(open(channels[0], "rb"), open(os.dup(channels[0]), "wb"))  # noqa: SIM115
            finally:
                os._exit(0)
        os.close(channels[0])
        try:
            control.recv(1)  # a byte when the examiner is done, or nothing if it has died
        finally:
            os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        control.sendall(b"+")
