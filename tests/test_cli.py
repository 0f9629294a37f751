import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import wvlib
from wvlib import cli, lab

TEXT = "The king rules the land.\nThe queen rules the land.\nA man walks.\nA woman walks.\n"


@pytest.fixture
def wv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(TEXT)
    return lambda line: CliRunner().invoke(cli.main, line, catch_exceptions=False)


@pytest.mark.parametrize("how", ["v.npz", "v.bin --model cbow", "v.vec --loss hierarchical"])
def test_train_then_query(wv, how):
    assert wv(f"train text.txt --dim 10 -o {how}").exit_code == 0
    lines = wv(f"neighbors {how[:5]} King -n 3").stdout.splitlines()
    word, cosine = lines[0].split()
    assert (len(lines), word) == (3, "queen")
    assert float(cosine) == pytest.approx(wvlib.load(how[:5]).cosine("king", "queen"), abs=1e-5)


def test_analogy_and_evaluate(wv, tmp_path):
    words = ["man", "king", "woman", "queen", "tree"]
    wvlib.WordVectors(words, [[1, 0, 0], [1, 0, 1], [0, 1, 0], [0, 1, 2], [-1, 0, 0]]).save("v.txt")
    assert wv("analogy v.txt man king woman").stdout.split()[0] == "queen"
    (tmp_path / "p.csv").write_text("man,king,9\nman,queen,5\nman,tree,1\nman,cat,2\n")
    (tmp_path / "none.csv").write_text("a,b,9\nc,d,5\n")
    (tmp_path / "q.txt").write_text(": royal\nMan King Woman Queen\na b c d\n")
    result = wv("evaluate v.txt --similarity p.csv --similarity none.csv --analogies q.txt --json")
    assert json.loads(result.stdout) == {
        "similarity": {
            "p": {"spearman": pytest.approx(1), "covered": 3, "total": 4},
            "none": {"spearman": None, "covered": 0, "total": 2},
        },
        "analogies": {"q": {"accuracy": 1, "covered": 1, "total": 2}},
    }
    assert "of 19,544 questions" in wv("evaluate v.txt").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train nothing.txt -o v.npz", "no file or folder nothing.txt"),
        ("train text.txt -o v.csv", "End its name in"),
        ("train text.txt -o nowhere/v.npz", "does not exist"),
        ("train . -o text.txt", "part of the corpus"),
        ("train text.txt -o v.npz --dim 0", "dim must be"),
        ("neighbors v.txt kign", "Did you mean 'king'"),
        ("data unheard-of", "must be one of wordnet"),
    ],
)
def test_mistakes_get_one_line(wv, tmp_path, line, cause):
    wvlib.WordVectors(["king", "queen"], np.eye(2)).save("v.txt")
    result = wv(line)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert (tmp_path / "text.txt").read_text() == TEXT


@pytest.mark.posix
def test_ctrl_c_ends_training_and_writes_nothing(wv, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT * 20_000)
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    announce = "import wvlib.training as t; t.Progress.report = lambda *_: print(flush=True)"
    program = f"{listen}; {announce}; import wvlib.cli; wvlib.cli.main()"
    command = [
        sys.executable,
        "-c",
        program,
        "train",
        "text.txt",
        "-o",
        "v.npz",
        "--epochs",
        "99999",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=120)[1] == "Interrupted.\n"
    assert process.returncode == 130
    assert [file.name for file in tmp_path.iterdir()] == ["text.txt"]


def test_help_imports_nothing_heavy():
    program = "import sys, wvlib.cli, autograder.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "nbgrader"} & set(modules)


def test_a_students_copy_is_never_overwritten(tmp_path):
    added = lab.lay_out(lab.materials(), tmp_path)
    assert {path.parts[0] for path in added} == {"lectures", "assignments"}
    (tmp_path / lab.FIRST_LECTURE).write_text("my notes")
    (tmp_path / added[0]).unlink()
    assert lab.lay_out(lab.materials(), tmp_path) == added[:1]
    assert (tmp_path / lab.FIRST_LECTURE).read_text() == "my notes"
