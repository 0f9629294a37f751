"""The `wvgrade` command. Each subcommand imports what it needs: nbgrader takes a second to load."""

from collections import Counter
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import click

from wvlib.cli import FILE, FOLDER, Commands
from wvlib.errors import InputError

if TYPE_CHECKING:
    from autograder.course import Course

output_option = click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path)
)
unconfined_option = click.option(
    "--unconfined",
    is_flag=True,
    help="No sandbox: accept that students' code can reach your files.",
)
zone_option = click.option(
    "--timezone", help="Such as Europe/Vienna. The default is this machine's."
)


def say(line: str) -> None:
    """Print a line. Students' text may hold codes that a terminal would act on."""
    click.echo("".join(c if c.isprintable() or c == "\n" else " " for c in line))


def _course(folder: Path = Path(), unconfined: bool = False) -> "Course":
    from autograder.course import Course

    course = Course.find(folder, say)
    course.settings.unconfined |= unconfined
    return course


def _zone(name: str | None) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError):
        raise InputError(f"{name!r} is not a time zone. Try a name like America/Chicago.") from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wvlib")
def main() -> None:
    """Release, check and grade the assignments. Students need only `check`."""


@main.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def init(folder: Path) -> None:
    """Make a course folder of your own, with its secret seed. No file is overwritten."""
    from autograder.assignment.materials import CONFIG, instructor_materials
    from autograder.assignment.release import release
    from wvlib.files import write_bytes
    from wvlib.lab import lay_out, materials

    lay_out(instructor_materials(), folder, ["solutions"])
    lay_out(materials(), folder, ["lectures"])
    if not (folder / CONFIG).exists():
        write_bytes(folder / CONFIG, (instructor_materials() / CONFIG).read_bytes())
    course = _course(folder)
    for assignment in course.matching():
        if not course.path("release", assignment).exists():
            release(course, assignment)
    say(f"The course is in {folder}. Keep it private: it holds the solutions and the seed.")


@main.command("release")
@click.argument("assignment", default="*")
def release_command(assignment: str) -> None:
    """Test the model answers, then write the students' notebooks to assignments/."""
    from autograder.assignment.release import release

    course = _course()
    for name in course.matching(assignment):
        release(course, name)


@main.command()
@click.argument("assignments", nargs=-1, metavar="[ASSIGNMENT]...")
@output_option
def handout(assignments: tuple[str, ...], output: Path) -> None:
    """Make the students' pack: lectures, the library, and these assignments (default: all)."""
    from autograder.assignment import packs

    course = _course()
    packs.handout(course, [a for name in assignments or "*" for a in course.matching(name)], output)
    say(f"Wrote {output}. It holds no solution, hidden test or seed.")


@main.command("check")
@click.argument("notebook", type=FILE)
def check_command(notebook: Path) -> None:
    """Run the visible tests as the grader will. Exits with 1 if any fails."""
    from autograder.grade.check import check, find_submission

    outcomes = check(find_submission(notebook), say)
    raise SystemExit(int(any(outcome.hint for outcome in outcomes.values())))


@main.command("study")
@click.argument("notebook", type=FILE)
@click.option("--answers", is_flag=True, help="Also write the model answers beside the notebook.")
def study_command(notebook: Path, answers: bool) -> None:
    """Studying alone? Run the hidden tests too, on your own work."""
    from autograder.grade.study import study

    raise SystemExit(0 if study(notebook, say, answers) else 1)


@main.command()
@click.argument("file", type=FILE)
@click.option("--column", help="The title of the column of ids, if that is not plain.")
def roster(file: Path, column: str | None) -> None:
    """Add a class list (CSV), so that those who hand in nothing show as missing."""
    from autograder.lms.roster import add_roster

    add_roster(_course(), file, column)


@main.command()
@click.argument("assignment")
@click.argument("when", type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"]))
@click.option("--student", help="Give this student an extension until then.")
@zone_option
def due(assignment: str, when: datetime, student: str | None, timezone: str | None) -> None:
    """Set the deadline, such as "2027-02-01 23:59". It applies from the next run or export."""
    from autograder.results.gradebook import Marks

    course, zone = _course(), _zone(timezone)
    assignment = course.assignment(assignment)
    utc = (when.replace(tzinfo=zone) if zone else when).astimezone(UTC).replace(tzinfo=None)
    with course.lock(), course.gradebook() as book:
        if student is None:
            book.update_or_create_assignment(assignment, duedate=utc)
        elif (marks := Marks(book, assignment)).due is None:
            raise InputError("Set the class's deadline before giving an extension.")
        elif student not in marks.standings():
            raise InputError(f"{student} is not in the gradebook. Use an id from `wvgrade export`.")
        else:
            marks.extend(student, utc - marks.due)
    say(f"{assignment} is due at {utc} UTC for {student or 'the class'}.")


@main.command()
@click.argument("assignment")
@click.argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--force", is_flag=True, help="Grade unchanged submissions again too.")
@click.option("--jobs", type=click.IntRange(1, 256), help="How many at once (one for each core).")
@zone_option
@unconfined_option
def run(
    assignment: str,
    submissions: Path | None,
    force: bool,
    jobs: int | None,
    timezone: str | None,
    unconfined: bool,
) -> None:
    """Grade an LMS zip, a folder of STUDENT/*.ipynb, or else submitted/, and write feedback."""
    from autograder.grade.whole_class import grade
    from autograder.lms.collect import collect
    from autograder.results.reports import results_folder, write_reports

    course = _course(unconfined=unconfined)
    assignment = course.assignment(assignment)
    unplaced = collect(course, assignment, submissions, _zone(timezone)) if submissions else None
    for line in unplaced or []:
        say(f"Not placed: {line}")
    failures = grade(course, assignment, force=force, jobs=jobs)
    results = write_reports(course, assignment, unplaced=unplaced)
    counts = Counter(row.status for row in results.rows)
    say(", ".join(f"{count} {status}" for status, count in counts.most_common()) + ".")
    folder = results_folder(course, assignment).relative_to(course.root)
    say(f"See {folder}/report.html, {folder}/grades.csv and {course.folders.feedback_directory}/.")
    if failures:
        raise InputError(failures)


@main.command()
@click.argument("assignment")
@output_option
@click.option("--into", type=FILE, metavar="LMS_CSV", help="Fill in this sheet from your LMS.")
@click.option("--column", help="The assignment's column in that sheet, if its title differs.")
@click.option("--partial", is_flag=True, help="Also fill in scores that still lack manual marks.")
def export(
    assignment: str, output: Path, into: Path | None, column: str | None, partial: bool
) -> None:
    """Write the grades as CSV. Feedback and the report get the latest manual marks too."""
    from autograder.lms.sheets import fill_sheet
    from autograder.results.reports import write_csv, write_reports
    from autograder.results.table import GRADED, NEEDS_MARKS
    from wvlib.files import check_writable, write_bytes

    check_writable(output)
    course = _course()
    results = write_reports(course, course.assignment(assignment))
    if into is None:
        write_csv(results, output)
    else:
        ready = (GRADED, NEEDS_MARKS) if partial else (GRADED,)
        left = Counter(row.status for row in results.rows if row.status not in ready)
        remarks = [f"Left as they were: {count} {status}." for status, count in left.items()]
        if left[NEEDS_MARKS]:
            remarks.append(
                "Mark the written answers in formgrader, or add --partial for the scores so far."
            )
        rows = [row for row in results.rows if row.status in ready]
        if not rows:
            raise InputError(" ".join(["No score is final yet.", *remarks]))
        sheet, notes = fill_sheet(into, results.assignment, rows, results.max_score, column)
        write_bytes(output, sheet)
        say("\n".join(notes + remarks))
    say(f"Wrote {output}.")


@main.command()
@click.argument("assignment")
@output_option
@unconfined_option
def gradescope(assignment: str, output: Path, unconfined: bool) -> None:
    """Make a Gradescope autograder for the automatic points."""
    from autograder.assignment import packs

    course = _course(unconfined=unconfined)
    packs.gradescope(course, course.assignment(assignment), output)
    say(f"Wrote {output}. It holds the hidden tests: upload it to Gradescope and nowhere else.")
