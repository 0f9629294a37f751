"""What the marking page asks for: the next answer, and all that is shown with it."""

import re
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook

from autograder.assignment.source import read_masters
from autograder.attempts.store import read_ledger, work_in
from autograder.course import Course
from autograder.grade.result import Result
from autograder.lms.roster import class_list
from autograder.marking.alike import alike_order, near_identical
from autograder.marking.marksheet import Answer, MarkSheet
from autograder.marking.questions import Question, questions
from autograder.marking.view import GradedNotebook
from autograder.results.marks import Marks
from autograder.results.pages import TEMPLATES
from autograder.results.schema import begin_writing
from autograder.submission.markdown import to_html
from wvlib.errors import InputError

MODEL = "the model answer"
MAX_COMMENTS = 200  # offered for reuse


@dataclass
class Queue:
    """A question's answers in the order of marking, and for each its near-identical ones."""

    order: list[str]
    twins: dict[str, list[str]]
    known: set[str]  # with those that are left out, being unreadable


def _is_open(answer: Answer) -> bool:
    return answer.score is None and not answer.judgement.is_flagged


def _next_free(order: list[str], start: int, free: set[str], taken: dict[str, str]) -> str | None:
    """The next unmarked answer. On meeting another marker, move to where there is most room."""
    ahead = [answer for answer in order[start:] + order[:start] if answer in free]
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

    def _queue(self, number: int, answers: dict[str, Answer]) -> Queue:
        """It is made again only when answers come or go, so that places hold still."""
        wanted = {answer.id for answer in answers.values() if answer.needs_person}
        if number not in self._queues or self._queues[number].known != wanted:
            notebook, cell = self.questions[number].key
            texts = {}
            for answer_id in sorted(wanted):
                result = Result.load(self._folder(answers[answer_id].student))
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
            self._queues[number] = Queue(order, twins, wanted)
        return self._queues[number]

    def _go(
        self,
        move: str,
        at: str | None,
        queue: Queue,
        answers: dict[str, Answer],
        taken: dict[str, str],
    ) -> str | None:
        order = queue.order
        place = order.index(at) if at in order else -1
        if move == "stay" and place >= 0:
            return at
        if move == "forward" and order:
            return order[(place + 1) % len(order)]
        if move == "back" and order:
            return order[max(place, 0) - 1]
        if move == "flagged":
            ahead = order[place + 1 :] + order[: place + 1]
            return next((a for a in ahead if answers[a].judgement.is_flagged), at)
        return _next_free(order, place + 1, {a for a in order if _is_open(answers[a])}, taken)

    def open(
        self, number: int, at: str | None, move: str, page: str, marker: str, with_names: bool
    ) -> dict[str, Any]:
        """Move from the answer `at`, and claim the one arrived at, unless another marker has it."""
        sheet = self.sheet(number)
        answers = sheet.answers()
        queue = self._queue(number, answers)
        begin_writing(self.book)  # so that two markers are never handed the same answer
        taken = sheet.claims(page)
        found = self._go(move, at, queue, answers, taken)
        if found and move == "next" and not _is_open(sheet.answers(found)[found]):
            answers = sheet.answers()  # another server marked it a moment ago
            found = self._go(move, at, queue, answers, taken)
        sheet.claim(found if found not in taken else None, page, marker)
        self.book.db.commit()
        own = [answers[answer] for answer in queue.order]
        comments = Counter(
            line for answer in own for line in {*answer.judgement.comment.split("\n\n")} if line
        )
        return {
            "number": number,
            "question": self._about(sheet, own),
            "comments": [text for text, _ in comments.most_common(MAX_COMMENTS)],
            "progress": [self._progress(other) for other in range(len(self.questions))],
            "others": sorted({taken[answer] for answer in queue.order if answer in taken}),
            "answer": found
            and self._show(sheet, answers[found], queue, answers, with_names)
            | {"open_by": taken.get(found)},
        }

    def _progress(self, number: int) -> dict[str, Any]:
        states = self.sheet(number).states()
        if number not in self._queues or self._queues[number].known != states.keys():
            self._queue(number, self.sheet(number).answers())
        own = [states[answer] for answer in self._queues[number].order if answer in states]
        return {
            "title": self.questions[number].title,
            "total": len(own),
            "marked": sum(is_marked for is_marked, _ in own),
            "flagged": sum(is_flagged for _, is_flagged in own),
            "open": own.count((False, False)),
        }

    def first_open(self) -> int:
        """The first question that has an answer waiting, or else the first of all."""
        waiting = [n for n in range(len(self.questions)) if self._progress(n)["open"]]
        return waiting[0] if waiting else 0

    def _about(self, sheet: MarkSheet, answers: list[Answer]) -> dict[str, Any]:
        question, rubric = sheet.question, sheet.rubric()
        uses = Counter(item for answer in answers for item in answer.judgement.items)
        return {
            "title": question.title,
            "points": sheet.points,
            "text": to_html(re.sub(r"\A\s*#+ .*", "", question.text), is_ours=True),
            "model": to_html(question.model, is_ours=True),
            "items": [asdict(item) for item in rubric.items],
            "shown": [
                [to_html(item.text), to_html(item.look_for), uses[item.id]] for item in rubric.items
            ],
            "solutions_differ": rubric.from_solutions != question.items,
        }

    def _name(self, student: str) -> str:
        record = read_ledger(self.course, self.assignment).students.get(student)
        listed = class_list(self.course).with_id(student)
        name = (record and record.sender.name) or (listed[0].name if listed else "")
        return f"{student} {name}".strip()

    def _show(
        self,
        sheet: MarkSheet,
        answer: Answer,
        queue: Queue,
        answers: dict[str, Answer],
        with_names: bool,
    ) -> dict[str, Any]:
        question = sheet.question
        notebook, cell = self._notebook(question, answer.student), question.key[1]
        twins = [twin for twin in queue.twins.get(answer.id, []) if twin != answer.id]
        html = TEMPLATES.get_template("marking/answer.html").render(
            notebook=notebook,
            cell=cell,
            is_task=not any(
                c.id == cell and c.is_solution for c in self.masters[question.key[0]].cells
            ),
            files=notebook.other_files(),
            earlier=sheet.earlier_marks(answer.student),
            is_like_model=MODEL in twins,
            twins=[
                (queue.order.index(twin) + 1, answers[twin].score)
                for twin in twins[:8]
                if twin != MODEL
            ],
            more_twins=max(0, len(twins) - 8),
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
