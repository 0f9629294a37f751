"""What the marking page asks for: the next answer, and all that is shown with it."""

import re
from collections import Counter
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook

from autograder.assignment.source import read_masters
from autograder.attempts.store import read_ledger, work_in
from autograder.course import Course
from autograder.grade.result import Result
from autograder.lms.roster import class_list
from autograder.marking.alike import alike_order, near_identical
from autograder.marking.marksheet import MarkSheet, State
from autograder.marking.questions import Question, questions
from autograder.marking.view import GradedNotebook
from autograder.results.marks import Marks
from autograder.results.pages import TEMPLATES
from autograder.results.schema import begin_writing
from autograder.submission.markdown import to_html
from wvlib.errors import InputError

MODEL = "the model answer"
MAX_TWINS = 8  # named beside an answer
_html = lru_cache(1000)(to_html)
MAX_COMMENTS = 200  # offered for reuse


@dataclass
class Queue:
    """A question's answers in the order of marking, and for each its near-identical ones."""

    order: list[str]
    twins: dict[str, list[str]]
    known: set[str]  # with those that are left out, being unreadable


def _next_free(ahead: list[str], taken: dict[str, str]) -> str | None:
    """The next unmarked answer. On meeting another marker, move to where there is most room."""
    runs: list[list[str]] = [[]]
    for answer in ahead:
        if answer in taken:
            runs.append([])
        else:
            runs[-1].append(answer)
    if runs[0]:
        return runs[0][0]
    longest = max(runs, key=len)
    return longest[len(longest) // 2] if longest else None


def _go(
    move: str, at: str | None, order: list[str], states: dict[str, State], taken: dict[str, str]
) -> str | None:
    """Where a move leads from the answer `at`."""
    place = order.index(at) if at in order else -1
    if move == "stay" and place >= 0:
        return at
    if move == "forward" and order:
        return order[(place + 1) % len(order)]
    if move == "back" and order:
        return order[max(place, 0) - 1]
    ahead = order[place + 1 :] + order[: place + 1]
    if move == "flagged" and (flagged := [answer for answer in ahead if states[answer].is_flagged]):
        return flagged[0]
    return _next_free([answer for answer in ahead if states[answer].is_open], taken)


class Desk:
    """One assignment. Answers are known to the page by ids that say nothing of the student."""

    def __init__(self, course: Course, assignment: str, book: Gradebook) -> None:
        self.course, self.assignment, self.book = course, assignment, book
        self.masters = {master.name: master for master in read_masters(course, assignment)}
        self.questions = questions(list(self.masters.values()))
        if not self.questions:
            raise InputError(f"{assignment} has no written answers to mark.")
        self._queues: dict[int, Queue] = {}

    def sheet(self, number: int) -> MarkSheet:
        """The marks of the question in this place."""
        return MarkSheet(Marks(self.book, self.assignment), self.questions[number])

    def _folder(self, student: str) -> Path:
        return self.course.path("autograded", self.assignment, student)

    def _notebook(self, question: Question, student: str) -> GradedNotebook:
        return GradedNotebook(self._folder(student), self.masters[question.key[0]])

    def _queue(self, number: int, states: dict[str, State]) -> Queue:
        """It is made again only when answers come or go, so that places hold still."""
        if number not in self._queues or self._queues[number].known != states.keys():
            notebook, cell = self.questions[number].key
            texts = {}
            for answer_id, answer in sorted(self.sheet(number).answers().items()):
                result = Result.load(self._folder(answer.student)) if answer_id in states else None
                if (
                    result
                    and notebook in result.notebooks
                    and not result.notebooks[notebook].unreadable
                ):
                    texts[answer_id] = result.notebooks[notebook].written.get(cell, "")
            ids = [*texts, MODEL]
            twins: dict[str, list[str]] = {}
            for group in near_identical([*texts.values(), self.questions[number].model]):
                members = [ids[place] for place in group]
                twins |= dict.fromkeys(members, members)
            order = [ids[place] for place in alike_order(list(texts.values()))]
            self._queues[number] = Queue(order, twins, set(states))
        return self._queues[number]

    def _progress(self, number: int, states: dict[str, State]) -> dict[str, Any]:
        own = [states[answer] for answer in self._queue(number, states).order]
        return {
            "title": self.questions[number].title,
            "total": len(own),
            "marked": sum(state.is_marked for state in own),
            "flagged": sum(state.is_flagged for state in own),
            "open": sum(state.is_open for state in own),
        }

    def first_open(self) -> int:
        """The first question that has an answer waiting, or else the first of all."""
        numbers = range(len(self.questions))
        waiting = [n for n in numbers if self._progress(n, self.sheet(n).states())["open"]]
        return waiting[0] if waiting else 0

    def open(
        self, number: int, at: str | None, move: str, page: str, marker: str, with_names: bool
    ) -> dict[str, Any]:
        """Move from the answer `at`, and claim the one arrived at, unless another marker has it."""
        marks = Marks(self.book, self.assignment)
        sheets = [MarkSheet(marks, question) for question in self.questions]
        begin_writing(self.book)  # so that two markers are never handed the same answer
        sheet, states = sheets[number], [each.states() for each in sheets]
        queue, taken = self._queue(number, states[number]), sheet.claims(page)
        found = _go(move, at, queue.order, states[number], taken)
        sheet.claim(found if found not in taken else None, page, marker)
        self.book.db.commit()
        paragraphs = Counter(
            part for comment in sheet.comments().values() for part in {*comment.split("\n\n")}
        )
        return {
            "number": number,
            "question": self._about(sheet),
            "comments": [text for text, _ in paragraphs.most_common(MAX_COMMENTS) if text],
            "progress": [self._progress(*pair) for pair in enumerate(states)],
            "others": sorted({marker for answer, marker in taken.items() if answer in queue.known}),
            "answer": found
            and self._show(sheet, found, queue, with_names) | {"open_by": taken.get(found)},
        }

    def _about(self, sheet: MarkSheet) -> dict[str, Any]:
        question, rubric, uses = sheet.question, sheet.rubric(), sheet.uses()
        return {
            "title": question.title,
            "points": sheet.points,
            "text": _html(re.sub(r"\A\s*#+ .*", "", question.text), is_ours=True),
            "model": _html(question.model, is_ours=True),
            "items": [asdict(item) for item in rubric.items],
            "shown": [
                [_html(item.text), _html(item.look_for), uses[item.id]] for item in rubric.items
            ],
            "solutions_differ": rubric.from_solutions != question.items,
        }

    def _name(self, student: str) -> str:
        record = read_ledger(self.course, self.assignment).students.get(student)
        listed = class_list(self.course).with_id(student)
        name = (record and record.sender.name) or (listed[0].name if listed else "")
        return f"{student} {name}".strip()

    def _show(
        self, sheet: MarkSheet, answer_id: str, queue: Queue, with_names: bool
    ) -> dict[str, Any]:
        question = sheet.question
        twins = [twin for twin in queue.twins.get(answer_id, []) if twin not in (answer_id, MODEL)]
        twins.sort(key={answer: place for place, answer in enumerate(queue.order)}.__getitem__)
        answers = sheet.answers(answer_id, *twins[:MAX_TWINS])
        answer = answers[answer_id]
        notebook, cell = self._notebook(question, answer.student), question.key[1]
        html = TEMPLATES.get_template("marking/answer.html").render(
            notebook=notebook,
            cell=cell,
            is_task=not any(
                c.id == cell and c.is_solution for c in self.masters[question.key[0]].cells
            ),
            files=notebook.other_files(),
            earlier=sheet.earlier_marks(answer.student),
            is_like_model=MODEL in queue.twins.get(answer_id, []),
            twins=[
                (queue.order.index(twin) + 1, answers[twin].score) for twin in twins[:MAX_TWINS]
            ],
            more_twins=len(twins[MAX_TWINS:]),
            with_names=with_names,
        )
        results = TEMPLATES.get_template("marking/results.html").render(
            results=notebook.results(question.results)
        )
        return {
            "id": answer.id,
            "hash": notebook.hash_of(cell),
            "place": queue.order.index(answer.id) + 1,
            "name": self._name(answer.student) if with_names else None,
            "judgement": asdict(answer.judgement),
            "score": answer.score,
            "html": html,
            "results": results,
        }

    def _student(self, number: int, answer_id: str) -> str:
        if not (answer := self.sheet(number).answers(answer_id).get(answer_id)):
            raise InputError("That answer is no longer in the gradebook.")
        return answer.student

    def whole_notebook(self, number: int, answer_id: str) -> str:
        """The notebook that an answer is in."""
        question = self.questions[number]
        return self._notebook(question, self._student(number, answer_id)).whole(question.key[1])

    def other_file(self, number: int, answer_id: str, place: int) -> Path:
        """One of the files that a student handed in beside the notebook."""
        student = self._student(number, answer_id)
        name = self._notebook(self.questions[number], student).other_files()[place]
        files = work_in(self.course.path("submitted", self.assignment, student)).values()
        if found := next((file for file in files if file.name == name), None):
            return found
        raise InputError(f"{name} is no longer in submitted/.")
