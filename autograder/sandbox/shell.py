"""Real IPython, matplotlib and tqdm, for the notebooks that use them. They are slow to load."""

import re
from types import ModuleType
from typing import Any

import matplotlib.pyplot as plt
import tqdm.notebook  # noqa: F401  (loaded once here, and not by every worker)
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

TIMEIT_REPEATS = re.compile(r"(?<!\S)-[nr] ?\d+")


class Shell(InteractiveShell):
    """IPython with no screen and no other programs. `!ls` and `%pip` do nothing."""

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def system(self, cmd: str) -> None:
        pass

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        return SList() if split else ""


def start_shell(module: ModuleType) -> None:
    """Make `module` the global names of an IPython shell, as it is in a kernel."""
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config, user_module=module, user_ns=vars(module))
    timeit = shell.find_line_magic("timeit")

    def time_once(line: str, cell: str | None = None, local_ns: Any = None) -> Any:
        return timeit(f"-n1 -r1 {TIMEIT_REPEATS.sub('', line)}", cell, local_ns)

    time_once.needs_local_scope = True  # type: ignore[attr-defined]
    shell.register_magic_function(time_once, "line_cell", "timeit")
    plt.figure().canvas.draw()
    plt.close()
