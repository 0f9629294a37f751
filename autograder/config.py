"""What `nbgrader_config.py` calls, so that nbgrader's own commands and buttons use this grader."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from traitlets.config import Config

from autograder.course import Course, WvGrade
from wvlib.errors import InputError
from wvlib.lab import put_commands_on_path

TRIALS = "trials.toml"  # right and wrong answers, kept beside a solution and never released


def configure(c: Config, config_file: str) -> None:
    """Set the course's folders, and route generating, grading and feedback through `wvgrade`."""
    c.CourseDirectory.root = str(Path(config_file).resolve().parent)
    c.CourseDirectory.source_directory = "solutions"
    c.CourseDirectory.release_directory = "assignments"
    c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", TRIALS]
    c.ClearSolutions.text_stub = "*Write your answer here.*"
    c.WvGrade.enabled = True
    put_commands_on_path()  # nbgrader runs `alembic` to make a gradebook
    _take_over(GenerateAssignment, _release)
    _take_over(Autograde, _grade)
    _take_over(GenerateFeedback, _feedback)


def _take_over(converter: Any, job: Callable[[Any, Any, str], None]) -> None:
    """Replace a converter's `start` in courses that call `configure`.

    Preprocessors would not do. Before any of them runs, a converter has already skipped a misnamed
    notebook, failed on a damaged one, and deleted the earlier result.
    """
    if "start" in vars(converter) and hasattr(converter.start, "replaces_stock"):
        return
    stock = converter.start

    def start(self: Any) -> None:
        if not WvGrade(parent=self).enabled:
            return stock(self)
        course = Course(self.config, self.coursedir, self.log.info)
        try:
            for assignment in course.matching(self.coursedir.assignment_id):
                job(self, course, assignment)
        except InputError as error:
            self.log.error(str(error))
            raise NbGraderException(str(error)) from None
        return None

    start.replaces_stock = True  # type: ignore[attr-defined]
    converter.start = start


def _release(converter: Any, course: Any, assignment: str) -> None:
    from autograder.assignment.release import release

    release(course, assignment)


def _grade(converter: Any, course: Any, assignment: str) -> None:
    from autograder.grade.whole_class import grade

    students = course.students(assignment, converter.coursedir.student_id)
    if failures := grade(course, assignment, students=students, force=converter.force):
        raise InputError(failures)


def _feedback(converter: Any, course: Any, assignment: str) -> None:
    from autograder.results.reports import write_reports

    write_reports(course, assignment, course.students(assignment, converter.coursedir.student_id))
