"""nbgrader's tables, and those that this grader adds to the gradebook."""

from typing import NamedTuple

from nbgrader import api
from nbgrader.api import Gradebook
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    Integer,
    MetaData,
    String,
    Table,
    insert,
    inspect,
    select,
    text,
    update,
)

from wvlib.errors import InputError

VERSION = 1
STUDENT, SUBMISSION = api.Student.__table__, api.SubmittedAssignment.__table__
NOTEBOOK, CELL = api.SubmittedNotebook.__table__, api.BaseCell.__table__
GRADE, COMMENT = api.Grade.__table__, api.Comment.__table__
Key = tuple[str, str]  # a notebook's name and a cell's

OURS = MetaData()


class Slot(NamedTuple):
    """The ids of the rows that hold one student's mark and comment for one cell."""

    grade: str | None = None
    comment: str | None = None


def _keys(*names: str) -> list[Column[str]]:
    return [Column(name, String(128), primary_key=True) for name in names]


FORMAT = Table("wvgrade_format", OURS, Column("version", Integer, primary_key=True))
# What a submission's scores are for: a hash of its files, and one of each answer.
GRADED = Table(
    "wvgrade_graded",
    OURS,
    *_keys("assignment", "student"),
    Column("files", String(64)),
    Column("answers", JSON),
)
# Manual marks and comments for answers that a later attempt changed, by the answer's hash.
SHELF = Table(
    "wvgrade_shelf",
    OURS,
    *_keys("assignment", "student", "notebook", "cell", "answer"),
    Column("mark", JSON),
)
# How a mark was reached on the marking page: the items, the adjustment and the marker.
DETAIL = Table(
    "wvgrade_detail", OURS, *_keys("grade"), Column("detail", JSON), Column("is_flagged", Boolean)
)
RUBRIC = Table(
    "wvgrade_rubric", OURS, *_keys("assignment", "notebook", "cell"), Column("rubric", JSON)
)
# Which answer each marking page has open.
CLAIM = Table(
    "wvgrade_claim",
    OURS,
    *_keys("page"),
    Column("grade", String(128)),
    Column("marker", String(128)),
    Column("until", Float),
)


def prepare(book: Gradebook) -> None:
    """Add our tables to a gradebook that lacks them, and refuse one that is newer than we are."""
    connection = book.db.connection()
    tables = set(inspect(connection).get_table_names())
    version = connection.scalar(select(FORMAT.c.version)) if FORMAT.name in tables else None
    if version is not None and version > VERSION:
        raise InputError("A newer wvgrade wrote the gradebook. Upgrade to use this course.")
    if version is None or not tables >= OURS.tables.keys():
        OURS.create_all(connection)
        if version is None:
            connection.execute(insert(FORMAT).values(version=VERSION))
        if book.engine.dialect.name == "sqlite":  # nbgrader's indexes begin with the cell
            for table in "grade", "comment":
                connection.execute(
                    text(f"CREATE INDEX IF NOT EXISTS {table}_of ON {table} (notebook_id)")
                )
    book.db.commit()


def begin_writing(book: Gradebook) -> None:
    """Take the database's write lock now, so that what is read next stays true until the commit."""
    book.db.execute(update(FORMAT).values(version=VERSION))
