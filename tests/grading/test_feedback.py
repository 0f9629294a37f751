"""What students get back, and the report that the instructor reads."""

import csv
import io
import json
import re
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from classroom import FULL, NAME, WRONG, Notebook, zipped
from hypothesis import given
from hypothesis import strategies as st

from autograder.submission.markdown import to_html

GOOD, BAD = Notebook(), Notebook(cosines=WRONG)


def sent(room, *options):
    said = room.wvgrade("feedback", NAME, "-o", path := room.root.parent / "back.zip", *options)
    with zipfile.ZipFile(path) as archive:
        return said, {name: archive.read(name) for name in archive.namelist()}


def text_of(page):
    return " ".join(BeautifulSoup(page, "html.parser").body.get_text(" ").split())


PAGE = f"{NAME}-feedback.html"
UPLOADS = {
    "Moodle": (
        ["Öne_11_assignsubmission_file/a2.ipynb", "Two_12_assignsubmission_file_a2.ipynb"],
        [f"Öne_11_assignsubmission_file/{PAGE}", f"Two_12_assignsubmission_file_/{PAGE}"],
    ),
    "Brightspace": (
        [
            "5-7 - One A - Feb 1, 2027 905 PM/a2.ipynb",
            "6-7 - Two B - Feb 1, 2027 906 PM - a2.ipynb",
        ],
        [f"5-7 - One A - Feb 1, 2027 905 PM/{PAGE}", f"6-7 - Two B - Feb 1, 2027 906 PM - {PAGE}"],
    ),
    "Blackboard": (
        [f"A2_{user}_attempt_2027-02-01-10-00-00_a2.ipynb" for user in ("ann", "bo")],
        [f"ann-{PAGE}", f"bo-{PAGE}"],
    ),
    "folders": (["ann/a2.ipynb", "bo/a2.ipynb"], [f"ann-{PAGE}", f"bo-{PAGE}"]),
}


@pytest.mark.parametrize("system", UPLOADS)
def test_each_page_goes_back_under_its_students_name(room, system):
    names, expected = UPLOADS[system]
    room.run(dict(zip(names, [GOOD, BAD], strict=True)))
    _, files = sent(room)
    assert sorted(files) == sorted(expected)
    assert b"75 out of 100" in files[expected[0]] and b"67 out of 100" in files[expected[1]]


def test_canvas_gets_names_that_it_reads_and_files_that_open_once_it_renames_them(room):
    inner = zipped(io.BytesIO(), {"a2.ipynb": BAD}).getvalue()
    files = {"team_1_LATE_4001_90001_a2.ipynb": GOOD, "two_4002_90002_work.zip": inner}
    room.run(files | {"three_4003_90003_a2.ipynb": GOOD, "three_4003_90009_photo.png": b"x"})
    room.run({"team_1_LATE_4001_90005_a2-1.ipynb": b"{"})  # Canvas takes only its last attempt's id
    _, files = sent(room, "--partial")
    by_ids = {
        tuple(p for p in name.split("_") if p.isdigit()): file for name, file in files.items()
    }
    assert by_ids.keys() == {("4001", "90005"), ("4002", "90002"), ("4003", "90003")}
    nbformat.validate(notebook := json.loads(by_ids["4001", "90005"]))
    assert "### Exercise 3: Cosines: 8 / 8" in notebook["cells"][0]["source"]
    assert b"67 out of" in zipfile.ZipFile(io.BytesIO(by_ids["4002", "90002"])).read(
        "feedback.html"
    )
    assert all(name.endswith(".html") for name in sent(room, "--pages")[1])


def test_a_pasted_picture_is_in_the_notebook_that_canvas_gets(room):
    work = Notebook(q2_derive="See ![it](attachment:a.png)")
    work.cell("q2_derive")["attachments"] = {"a.png": {"image/png": "iVBORw0KGgo="}}
    room.run({"one_4001_90001_a2.ipynb": work})
    [file] = sent(room, "--partial")[1].values()
    assert b"(data:image/png;base64,iVBORw0KGgo=)" in file and b"attachment:" not in file


def test_blackboard_takes_scores_and_feedback_in_its_sheet(room, tmp_path):
    room.run({"A2_ann_attempt_2027-02-01-10-00-00_a2.ipynb": BAD})
    header = '"Username","A2 [Total Pts: 100 Score] |5"'
    (sheet := tmp_path / "s.csv").write_text(f'{header}\n"ann",""\n')
    command = "feedback", NAME, "-o", tmp_path / "out.csv", "--into", sheet
    assert "Include Comments" in room.wvgrade(*command, status=1)
    sheet.write_text(f'{header},"Feedback to Learner","Feedback Format"\n"ann","","",""\n')
    room.wvgrade(*command)
    _, row = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert (row[1], row[3]) == ("67", "HTML") and "<h3>Exercise 3: Cosines: 0 / 8</h3>" in row[2]


def test_no_page_that_is_stale_or_unfinished_is_sent(room):
    room.run({f"{s}/a2.ipynb": Notebook(q1_predict="Nouns.") for s in ("ann", "bo", "cy")})
    room.mark("ann", "q1_predict", 4)
    room.mark("bo", "q1_predict", 4)
    room.submit("bo", BAD, "a2.ipynb")
    said, files = sent(room)
    assert list(files) == [f"ann-{PAGE}"] and b"79 out of 100" in files[f"ann-{PAGE}"]
    assert "1 not graded" in said and "1 needs manual marks" in said


def test_the_page_reads_by_exercise_and_gives_no_answer_away(room):
    blank = Notebook(blank=True).cell("tfidf")["source"]
    room.run(
        {
            "ann/a2.ipynb": Notebook(
                cosines="def cosines(:", tfidf=blank, q2_derive="So $x^2$\nis **it**."
            )
        }
    )
    room.mark("ann", "q2_derive", 3, "First line.\nSecond, with $y$.")
    assert room.scores() == {"ann": FULL - 8 - 6 + 3}
    page = room.feedback("ann")
    assert "Exercise 6: tf-idf 0 / 6 Not written. Reread lecture 3, section 3.7." in text_of(page)
    assert "<msup>" in page and "<strong>it</strong>" in page and "First line.<br>" in page
    assert not re.search(r"test_|`|<cell|\$|1\.66", text_of(page))


def test_the_report_says_what_to_do_and_what_to_reteach(room):
    copied = Notebook(q1_predict=" ".join(f"word{n}" for n in range(30)))
    files = {"ann/a2.ipynb": BAD, "bo/a2.ipynb": BAD, "cy/a2.ipynb": copied, "dee/a2.ipynb": copied}
    said = room.run(files | {"blank/a2.ipynb": Notebook(blank=True)})
    assert said.splitlines()[-1] == f"Next: Mark 2 written answers. `wvgrade mark {NAME}`"
    soup, text = BeautifulSoup(room.report(), "html.parser"), text_of(room.report())
    assert soup.h2.text == "What to do next"
    assert "Question 1: Predict: cy , dee" in text
    reteach = text.partition("What to reteach")[2].partition("Exercises and questions")[0]
    assert re.findall(r"Exercise \d[^%]*%", reteach) == ["Exercise 3: Cosines 50%"]
    assert "Exercise 3: Cosines 2 of 4 1" in text and "Question 1: Predict 3 2" in text
    for link in soup.select("a"):
        assert (room.root / "results" / NAME / link["href"]).is_file()


PIECES = ["$", "$$", "\\text{", "}", "\\href{javascript:x}", "<script>", "</math>", "<img src=//x>"]
PIECES += [
    "![](http://x/y.png)",
    "[a](javascript:x)",
    "`",
    "\n",
    "\\begin{matrix}",
    "=",
    '" onload="x',
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.booleans())
def test_no_text_becomes_a_script_or_a_fetch(text, is_ours):
    for tag in BeautifulSoup(to_html(text, is_ours=is_ours), "html.parser").find_all():
        assert tag.name not in ("script", "style", "iframe")
        assert not [
            name for name in tag.attrs if name in ("src", "href", "style") or name.startswith("on")
        ]
