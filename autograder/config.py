"""What `nbgrader_config.py` calls, so that nbgrader's own commands and buttons use this grader."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbgrader.apps.api import NbGraderAPI
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from nbgrader.exchange.default import ExchangeReleaseAssignment, ExchangeReleaseFeedback
from nbgrader.server_extensions.formgrader.base import BaseHandler
from nbgrader.validator import Validator
from traitlets.config import Config

from autograder.assignment.materials import TRIALS
from autograder.course import Course, WvGrade
from wvlib.errors import InputError
from wvlib.lab import put_commands_on_path

Job = Callable[[Any, Course, str, Callable[[], None]], None]


def configure(c: Config, config_file: str) -> None:
    """Set the course's folders, and route nbgrader's work through `wvgrade`."""
    c.CourseDirectory.root = str(Path(config_file).resolve().parent)
    c.CourseDirectory.source_directory = "solutions"
    c.CourseDirectory.release_directory = "assignments"
    c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", TRIALS]
    c.ClearSolutions.text_stub = "*Write your answer here.*"
    c.WvGrade.enabled = True
    put_commands_on_path()  # nbgrader runs `alembic` to make a gradebook
    _install_hooks()


def _hook(owner: type, name: str, ours: Callable[..., Any]) -> None:
    """In courses that call `configure`, call `ours(self, stock, ...)` in place of a method."""
    stock = getattr(owner, name)

    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        if not WvGrade(parent=self).enabled:
            return stock(self, *args, **kwargs)
        return ours(self, functools.partial(stock, self, *args, **kwargs), *args, **kwargs)

    setattr(owner, name, method)


def _starting(job: Job) -> Callable[..., None]:
    """A `start` that does a job for each assignment, and fails as nbgrader's own do."""

    def start(self: Any, stock: Callable[[], None]) -> None:
        course = Course(self.config, self.coursedir, self.log.info)
        try:
            for assignment in course.matching(self.coursedir.assignment_id):
                job(self, course, assignment, stock)
        except InputError as error:
            self.log.error(str(error))
            raise NbGraderException(str(error)) from None

    return start


@functools.cache
def _install_hooks() -> None:
    """Preprocessors would not do. Before any of them runs, a converter has already skipped a
    misnamed notebook, failed on a damaged one, and deleted the earlier result.
    """
    _hook(GenerateAssignment, "start", _starting(_generate))
    _hook(ExchangeReleaseAssignment, "start", _starting(_release))
    _hook(Autograde, "start", _starting(_grade))
    _hook(GenerateFeedback, "start", _starting(_generate_feedback))
    _hook(ExchangeReleaseFeedback, "start", _starting(_release_feedback))
    BaseHandler.on_finish = _forget_marks
    _hook(Validator, "validate", _validate)
    for name in (
        "get_submissions",
        "get_submission",
        "get_notebook_submissions",
        "get_student_notebook_submissions",
    ):
        _hook(NbGraderAPI, name, functools.partial(_list_submissions, name))


def _generate(app: Any, course: Course, assignment: str, stock: Callable[[], None]) -> None:
    from autograder.assignment.release import release

    release(course, [assignment])


def _release(app: Any, course: Course, assignment: str, stock: Callable[[], None]) -> None:
    from autograder.assignment.leaks import folder_contents, prove_clean

    prove_clean(course, folder_contents(course.path("release", assignment), assignment))
    stock()


def _grade(app: Any, course: Course, assignment: str, stock: Callable[[], None]) -> None:
    from autograder.grade.whole_class import grade
    from autograder.results.formgrader import report_skipped
    from autograder.results.reports import write_reports

    pattern = app.coursedir.student_id
    students = None if pattern == "*" else course.students(assignment, pattern)
    if failures := grade(course, assignment, students=students, force=app.force):
        raise InputError(failures)
    report_skipped(write_reports(course, assignment, students), pattern)


def _generate_feedback(
    app: Any, course: Course, assignment: str, stock: Callable[[], None]
) -> None:
    from autograder.results.formgrader import report_skipped
    from autograder.results.reports import write_reports

    report_skipped(write_reports(course, assignment), app.coursedir.student_id)


def _release_feedback(app: Any, course: Course, assignment: str, stock: Callable[[], None]) -> None:
    """The pages are written afresh first, so that none that is stale is sent."""
    from autograder.results.formgrader import report_skipped
    from autograder.results.reports import write_reports

    with course.lock():
        results = write_reports(course, assignment)
        stock()
    report_skipped(results, app.coursedir.student_id or "*")


def _forget_marks(handler: Any) -> None:
    """Formgrader keeps what it has read, and would not see marks given on the marking page."""
    if book := handler.settings.get("nbgrader_gradebook"):
        book.db.rollback()


def _validate(validator: Any, stock: Callable[[], Any], filename: str) -> Any:
    from autograder.grade.validate import validate

    verdict = None if validator.invert else validate(Path(filename))
    return stock() if verdict is None else verdict


def _list_submissions(
    name: str, api: Any, stock: Callable[[], Any], *args: Any, **kwargs: Any
) -> Any:
    from autograder.results import formgrader

    course = Course(api.config, api.coursedir, api.log.info)
    return getattr(formgrader, name)(course, stock(), *args, **kwargs)
