"""What leaves the course folder is proved clean by its content."""

import gzip
import io
import json

import nbformat
import pytest
from classroom import NAME, ROOT, zipped
from matplotlib.figure import Figure
from nbconvert import HTMLExporter

SOLUTION = ROOT / "solutions" / NAME / f"{NAME}.ipynb"
CELLS = {cell.id: cell.source for cell in nbformat.read(SOLUTION, 4).cells}


def as_pdf(text):
    (figure := Figure((12, 8))).text(0, 0, text, parse_math=False)
    figure.savefig(file := io.BytesIO(), format="pdf")
    return file.getvalue()


COPIES = {
    "a2.ipynb~": lambda: SOLUTION.read_bytes(),
    "export.html": lambda: HTMLExporter().from_filename(SOLUTION)[0].encode(),
    "helper.py": lambda: CELLS["build_vocabulary"].replace("    ", "\t").encode("utf-16"),
    "data.zip": lambda: zipped(io.BytesIO(), {"x.txt": CELLS["build_vocabulary"]}).getvalue(),
    "data.gz": lambda: gzip.compress(CELLS["test_build_vocabulary"].encode()),
    "printout.pdf": lambda: as_pdf(CELLS["test_build_vocabulary"]),
    "guide.md": lambda: CELLS["q1_predict"].partition("Rubric")[2].encode(),
}


@pytest.mark.parametrize("name", COPIES)
def test_a_stray_copy_stops_the_release_and_is_named(room, name):
    (room.root / "solutions" / NAME / name).write_bytes(COPIES[name]())
    said = room.wvgrade("release", status=1)
    assert name in said and ("build_vocabulary" in said or "q1_predict" in said)
    assert not (room.root / "assignments" / NAME / name).exists()


def test_the_pack_is_searched_whole(room):
    (room.root / "lectures").mkdir()
    (room.root / "lectures" / "notes.txt").write_text(f"Seed: {room.course.seed}")
    (room.root / "lectures" / "demo.py").write_text(CELLS["cosines"])
    said = room.wvgrade("handout", "-o", "pack.zip", status=1)
    assert "lectures/notes.txt holds the course's seed" in said
    assert f"lectures/demo.py holds {NAME}/cosines" in said
    assert not (room.root / "pack.zip").exists()
    (room.root / "lectures" / "notes.txt").unlink()
    room.configure(f"c.WvGrade.public = ['{NAME}/cosines']")
    room.wvgrade("handout", "-o", "pack.zip")


def test_a_copy_already_among_the_released_files_is_found(room, tmp_path):
    (room.root / "assignments" / NAME / "old.bak").write_bytes(SOLUTION.read_bytes())
    assert f"assignments/{NAME}/old.bak holds" in room.wvgrade("release", status=1)
    room.configure(f"c.Exchange.root = {str(tmp_path)!r}")
    assert "old.bak holds" in room.nbgrader("release_assignment", NAME, status=1)
    assert not list(tmp_path.rglob("*.bak"))


def test_a_spare_notebook_is_not_released_as_a_second_one(room):
    (room.root / "solutions" / NAME / f"{NAME}-Copy1.ipynb").write_bytes(SOLUTION.read_bytes())
    assert "copies of one notebook" in room.wvgrade("release", status=1)


@pytest.mark.parametrize(
    ("cell", "right", "typed"),
    [
        ("test_ppmi", "HIDDEN TESTS", "HIDDEN TEST"),
        ("test_ppmi", "HIDDEN TESTS", "hidden tests"),
        ("test_ppmi", "BEGIN HIDDEN", "BEGN HIDDEN"),
        ("test_ppmi", "END HIDDEN", "END HIDEN"),
        ("cosines", "SOLUTION", "SOLUTON"),
        ("q1_predict", "**Rubric**", "=== END SOLUTION ===\n**Rubric**"),
    ],
)
def test_a_mistyped_marker_stops_the_release_and_its_cell_is_named(room, cell, right, typed):
    with room.solution() as cells:
        [found] = [one for one in cells if one["id"] == cell]
        found["source"] = CELLS[cell].replace(right, typed)
    said = room.wvgrade("release", status=1)
    assert f"{NAME}.ipynb cannot be released. In cell {cell}" in said


def test_a_picture_in_a_model_answer_is_not_released(room):
    with room.solution() as cells:
        [answer] = [cell for cell in cells if cell["id"] == "q2_derive"]
        answer["attachments"] = {"proof.png": {"image/png": "cHJvb2Y="}}
    room.wvgrade("release")
    released = json.loads((room.root / "assignments" / NAME / f"{NAME}.ipynb").read_bytes())
    assert "cHJvb2Y" not in str(released)


def test_other_files_are_listed_grades_are_refused_and_old_copies_go(room):
    data = room.root / "solutions" / NAME / "data.csv"
    data.write_text("Student,ID,A1 (7)\nOne,101,90\n")
    assert "holds students' grades" in room.wvgrade("release", status=1)
    data.write_text("word,count\ntea,4\n")
    assert "Students also get: data.csv" in room.wvgrade("release")
    data.unlink()
    room.wvgrade("release")
    assert not (room.root / "assignments" / NAME / "data.csv").exists()
