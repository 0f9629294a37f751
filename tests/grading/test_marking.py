"""The marks behind the marking page. tests/browser/test_marking_page.py has the page itself."""

from dataclasses import replace

import pytest
from classroom import FULL, NAME, Notebook
from hypothesis import given
from hypothesis import strategies as st

from autograder.marking.alike import alike_order, near_identical
from autograder.marking.desk import Desk
from autograder.marking.marksheet import ConflictError, Judgement
from autograder.marking.questions import Item, read_rubric
from wvlib.errors import InputError


@pytest.fixture
def desk(room):
    room.run({f"s{n}/a2.ipynb": Notebook(q1_predict=f"Answer {n}.") for n in range(6)})
    with room.course.gradebook() as book:
        yield Desk(room.course, NAME, book)


def give(desk, student, **fields):
    sheet = desk.sheet(0)
    [answer] = [answer for answer in sheet.answers().values() if answer.student == student]
    new = Judgement(is_marked=True, marker="tutor-1", **fields)
    sheet.give(answer.id, sheet.answer_hash(student), answer.judgement, new)
    return answer


def marks(room):
    return [row["q1_predict"] for row in room.grades().values()]


def test_every_mark_follows_its_rubric(room, desk):
    give(desk, "s0", items=("1", "2"))
    give(desk, "s1", items=("2",), adjustment=0.5)
    give(desk, "s2", is_full=True)
    give(desk, "s3", items=("1",))
    room.mark("s3", "q1_predict", 1)  # in formgrader, which overrides the items
    first, second, third = items = desk.sheet(0).rubric().items
    changed = [replace(first, points=1, text="New words."), replace(second, points=3), third]
    desk.sheet(0).edit_rubric(items, [*changed, Item("x", -1, "Is rude.")])
    give(desk, "s4", items=("2", "x"))
    assert marks(room) == ["4", "3.5", "6", "1", "2", ""]
    assert "New words." in room.feedback("s0") and "Is rude." not in room.feedback("s0")
    assert "Is rude." in room.feedback("s4") and "New words." not in room.feedback("s3")
    assert "replace each other" not in room.feedback("s0")  # which is for markers to look for
    with pytest.raises(ConflictError):
        desk.sheet(0).edit_rubric(items, [])


def test_a_shelved_mark_returns_with_its_items_and_follows_the_rubric(room, desk):
    give(desk, "s0", items=("1",))
    room.run({"s0/a2.ipynb": Notebook(q1_predict="Another answer.")}, day=2)
    items = desk.sheet(0).rubric().items
    desk.sheet(0).edit_rubric(items, [replace(items[0], points=1), *items[1:]])
    room.wvgrade("undo", NAME)
    assert room.scores()["s0"] == FULL + 1


def test_no_mark_is_overwritten_unseen_or_given_to_another_answer(room, desk):
    unmarked = give(desk, "s0", items=("1",))
    sheet, late = desk.sheet(0), Judgement(is_marked=True, is_full=True, marker="tutor-2")
    answer_hash = sheet.answer_hash("s0")
    with pytest.raises(ConflictError, match="tutor-1 changed this mark"):
        sheet.give(unmarked.id, answer_hash, unmarked.judgement, late)
    desk.book.db.rollback()
    with pytest.raises(InputError, match="between 0 and 6"):
        give(desk, "s1", adjustment=60)
    desk.book.db.rollback()
    room.run({"s0/a2.ipynb": Notebook(q1_predict="Another answer.")}, day=2)
    with pytest.raises(ConflictError, match="answer has changed"):
        sheet.give(unmarked.id, answer_hash, Judgement(), late)


def test_markers_are_handed_different_answers_until_none_is_left(desk):
    at, seen = {}, []
    for page in "aabcabcabc":
        state = desk.open(0, at.get(page), "next" if page not in at else "stay", page, page, False)
        if page in at and state["answer"]:
            sheet = desk.sheet(0)
            seen.append(sheet.answers()[at[page]].student)
            give(desk, seen[-1])
            state = desk.open(0, at[page], "next", page, page, False)
        at[page] = state["answer"] and state["answer"]["id"]
        open_now = [answer for answer in at.values() if answer]
        assert len(open_now) == len(set(open_now))
    assert sorted(seen) == [f"s{n}" for n in range(6)]


def test_a_flagged_score_is_not_final(room, desk):
    give(desk, "s0", is_full=True, is_flagged=True)
    assert room.statuses()["s0"] == "held" and "second look" in room.report()
    give(desk, "s0", is_full=True)
    assert room.statuses()["s0"] == "graded"


def test_a_rubric_is_read_from_the_model_answer():
    text = "Because.\n\n**Rubric**\n\n- 1.5: Says why,\n  at length. Look for: x.\n- -1: Rude.\n"
    assert read_rubric(text) == (
        "Because.",
        [Item("1", 1.5, "Says why, at length.", "x."), Item("2", -1, "Rude.")],
    )
    assert read_rubric("- 2: a list, and no rubric") == ("- 2: a list, and no rubric", [])


@given(st.lists(st.integers(0, 3), max_size=12))
def test_alike_answers_come_together(topics):
    texts = [
        " ".join(f"t{topic}w{n}" for n in range(25)) + f" own{i}" for i, topic in enumerate(topics)
    ]
    order = alike_order(texts)
    assert sorted(order) == list(range(len(texts)))
    ordered = [topics[place] for place in order]
    assert sum(a != b for a, b in zip(ordered, ordered[1:], strict=False)) == max(
        len({*topics}) - 1, 0
    )
    groups = [[i for i, t in enumerate(topics) if t == topic] for topic in set(topics)]
    assert sorted(near_identical(texts)) == sorted(group for group in groups if len(group) > 1)
    assert near_identical(["The same, but short."] * 3) == []
