"""`wvgrade attempts`: what is on file."""

from autograder.attempts.choices import find_student
from autograder.attempts.store import open_store, work_in
from autograder.course import Course
from autograder.words import count


def list_attempts(course: Course, assignment: str, student: str | None) -> list[str]:
    """One student's attempts, or those of everyone who has several or none that counts."""
    with open_store(course, assignment) as store:
        records = store.ledger.students
        if student:
            students = [find_student(store, student)]
        else:
            students = sorted(
                s for s, r in records.items() if len(r.attempts) > 1 or not r.counting
            )
        lines = [] if students else ["Nobody has more than one attempt."]
        for name in students:
            lines.append(f"{name} {records[name].sender.name}".strip())
            for attempt in records[name].attempts:
                files = ", ".join(map(str, work_in(store.folder(name, attempt.number))))
                state = "counts" if attempt is records[name].counting else ""
                state = "withdrawn" if attempt.withdrawn else state
                about = [
                    count(sum(attempt.answers.values()), "answer"),
                    attempt.timestamp.strip(),
                    f"from {attempt.source}",
                ]
                lines.append(
                    f"  {attempt.number} {state:9} {files} ({'; '.join(filter(None, about))})"
                )
        if store.ledger.previous and not student:
            lines.append(f"`wvgrade undo {assignment}` would take back {store.ledger.change}.")
    return lines
