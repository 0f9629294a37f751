"""The systems that the grader knows."""

from collections.abc import Collection
from pathlib import Path

from autograder.lms.blackboard import Blackboard
from autograder.lms.brightspace import Brightspace
from autograder.lms.canvas import Canvas
from autograder.lms.folders import Folders
from autograder.lms.moodle import Moodle
from autograder.lms.system import Layout, System
from autograder.lms.tables import Table, readings

# In order of strictness, which settles a tie.
PLATFORMS = (Blackboard(), Brightspace(), Moodle(), Canvas())
SYSTEMS = {system.name: system for system in (*PLATFORMS, Folders())}


def writer_of(entries: Collection[str]) -> System | None:
    """The system that wrote most of these names. One student's file name cannot sway it."""
    votes = {system: sum(map(system.wrote, entries)) for system in PLATFORMS}
    best = max(votes, key=votes.__getitem__)
    return best if 2 * votes[best] >= len(entries) > 0 else None


def read_sheet(path: Path) -> tuple[System, Table, Layout] | None:
    """A grade sheet, with the system that wrote it. Moodle's has no title to be known by."""
    for table in readings(path):
        for system in sorted(PLATFORMS, key=lambda system: system.has_one_column):
            if layout := system.layout(table):
                return system, table, layout
    return None
