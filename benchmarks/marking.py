"""Marking beside formgrader, in Chromium: python -m benchmarks.marking [--large N].

A scripted marker gives the same marks both ways. An action is a key or a chord, a click, or a
screen of scrolling. The seconds are the machine's: the script takes none to read or think.
"""

import argparse
import json
import math
import random
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient
from playwright.sync_api import Page, sync_playwright

from autograder.assignment.source import read_masters
from autograder.course import Course
from autograder.marking.questions import questions
from benchmarks.grading import NAME, ROOT, new_course, run

STUDENTS, HEIGHT = 30, 768
EARNED = 0.75  # the chance that an answer earns a rubric item
QUESTIONS = questions(read_masters(Course.find(ROOT), NAME))
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Formgrader's shortcuts wait for MathJax from another host. This stands in, and takes no time.
MATHJAX = "MathJax = {Hub: {Config() {}, Startup: {signal: {Interest: (call) => call('End')}}}}"


def deserved(question: int, student: int) -> list[bool]:
    rng = random.Random(f"{question} {student}")
    return [rng.random() < EARNED for _ in QUESTIONS[question].items]


def score(question: int, student: int) -> float:
    pairs = zip(QUESTIONS[question].items, deserved(question, student), strict=True)
    return sum(item.points for item, is_earned in pairs if is_earned)


def graded_course(folder: Path, students: int, solved: nbformat.NotebookNode) -> Path:
    """Each answer is 70 of the model answer's words, and each notebook has its saved results."""
    course, rng = (
        new_course(folder, (ROOT / "nbgrader_config.py").read_text(), students),
        random.Random(0),
    )
    words = {question.key[1]: re.findall("[a-z]{2,}", question.model) for question in QUESTIONS}
    for number, path in enumerate(sorted(course.glob("submitted/*/*/*.ipynb"))):
        notebook = json.loads(path.read_bytes())
        for cell, ran in zip(notebook["cells"], solved.cells, strict=True):
            if cell["id"] in words:
                cell["source"] = (
                    f"No. {number}: $x^2$ {' '.join(rng.choices(words[cell['id']], k=70))}"
                )
            elif cell["id"].startswith("experiment"):
                cell["outputs"] = ran.outputs
        path.write_text(json.dumps(notebook))
    run(course, "autograder", "run", NAME)
    return course


@contextmanager
def server(course: Path, *command: str) -> Iterator[str]:
    """Start a server, and give the address that it prints."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (log := course / "server.log").open("w") as file:
        arguments = [sys.executable, "-m", *command, "--no-browser", f"--port={port}"]
        process = psutil.Popen(arguments, cwd=course, stdout=file, stderr=subprocess.STDOUT)
    try:
        while not (found := re.search(r"http://127\S+token=\w+", log.read_text())):
            time.sleep(0.05)
        while not process.net_connections():
            time.sleep(0.05)
        yield found[0]
    finally:
        process.kill()
        process.wait()


def keys_for(earned: list[bool]) -> list[str]:
    """The shortest way, without P, which only helps where neighbouring answers are alike."""
    have = [str(n) for n, is_earned in enumerate(earned, 1) if is_earned]
    lack = [str(n) for n, is_earned in enumerate(earned, 1) if not is_earned]
    if not have or not lack:
        return ["f" if have else "0"]
    return min([*have, "Enter"], [f"Shift+Digit{lack[0]}", *lack[1:], "Enter"], key=len)


def open_page(page: Page, address: str) -> float:
    started = time.perf_counter()
    page.goto(address)
    page.press("#who-name", "Enter")
    page.wait_for_selector("body[data-answer]")
    return time.perf_counter() - started


def mark_ours(page: Page, most: int) -> tuple[Counter[str], list[float]]:
    """The actions, and the milliseconds from each saving key to the next answer's frame."""
    page.evaluate("""() => {
        window.waits = [];
        addEventListener("keydown", (event) => (window.pressed = event.timeStamp));
        const painted = () => setTimeout(() => waits.push(performance.now() - pressed));
        const watcher = new MutationObserver(() => requestAnimationFrame(painted));
        watcher.observe(document.body, {attributes: true});
    }""")
    actions, steps = Counter[str](), 0
    for question in range(len(QUESTIONS)):
        for _ in range(most):
            student = int(re.search(r"No\. (\d+)", page.inner_text("#answer"))[1])
            overflow = page.locator("#written").evaluate("e => e.scrollHeight - e.clientHeight")
            actions["scrolls"] += math.ceil(max(0, overflow - 2) / HEIGHT)
            for key in keys_for(deserved(question, student)):
                page.keyboard.press(key)
                actions["keys"] += 1
            page.wait_for_function("n => waits.length >= n", arg=(steps := steps + 1))
        if question + 1 < len(QUESTIONS):
            page.keyboard.press("]")
            actions["keys"] += 1
            page.wait_for_function("n => waits.length >= n", arg=(steps := steps + 1))
    return actions, page.evaluate("waits")


def _open_first(page: Page, address: str, course: Path) -> None:
    with Course.find(course).gradebook() as book:
        first = min(notebook.id for notebook in book.notebook_submissions(NAME, NAME))
    page.goto(f"{address.partition('/lab')[0]}/formgrader/submissions/{first}/?index=0")


def _student_shown(page: Page) -> int:
    page.wait_for_function(
        "window.formgrader?.loaded && formgrader.grades.loaded && formgrader.comments.loaded"
    )
    return int(re.search(r"No\. (\d+)", page.content())[1])


def formgrader_by_mouse(
    page: Page, address: str, course: Path, says_why: bool = False
) -> Counter[str]:
    """A student at a time: scroll to each score's box, click it, type the score; click Next."""
    actions = Counter[str]()
    _open_first(page, address, course)
    for _ in range(STUDENTS):
        student, seen = _student_shown(page), HEIGHT
        for number, question in enumerate(QUESTIONS):
            box = page.locator(f"input#{question.key[1]}")
            top = box.evaluate("e => e.getBoundingClientRect().top + scrollY")
            screens = math.ceil(max(0, top - seen) / HEIGHT)
            actions["scrolls"] += screens
            seen += screens * HEIGHT
            box.click()
            with page.expect_response(lambda reply: reply.request.method == "PUT"):
                page.keyboard.type(text := f"{score(number, student):g}")
                box.blur()  # as the next click would
            actions.update(clicks=1, keys=len(text))
            missed = " ".join(
                str(n) for n, has in enumerate(deserved(number, student), 1) if not has
            )
            if says_why and missed:
                page.click(f"#{question.key[1]}-comment")
                with page.expect_response(lambda reply: reply.request.method == "PUT"):
                    page.keyboard.type(missed)
                    page.locator(":focus").blur()
                actions.update(clicks=1, keys=len(missed))
        with page.expect_navigation():
            page.locator("li.next a").first.click()
        actions["clicks"] += 1
    return actions


def formgrader_with_comments(page: Page, address: str, course: Path) -> Counter[str]:
    """Also the least comment that tells a student what ours does: the missed items' numbers."""
    return formgrader_by_mouse(page, address, course, says_why=True)


def formgrader_by_shortcut(page: Page, address: str, course: Path) -> Counter[str]:
    """A question at a time: type the score, and press Ctrl-. for the next student's same box."""
    actions = Counter[str]()
    for number, question in enumerate(QUESTIONS):
        _open_first(page, address, course)
        _student_shown(page)
        page.click(f"input#{question.key[1]}")
        actions["clicks"] += 2
        for _ in range(STUDENTS):
            student = _student_shown(page)
            page.wait_for_selector(f"input#{question.key[1]}:focus")
            page.keyboard.type(text := f"{score(number, student):g}")
            before = page.evaluate("submission_id")
            page.keyboard.press("Control+.")
            page.wait_for_function("before => window.submission_id !== before", arg=before)
            actions["keys"] += len(text) + 1
    return actions


def check_marks(course: Path) -> None:
    with Course.find(course).gradebook() as book:
        for student in range(STUDENTS):
            for number, question in enumerate(QUESTIONS):
                grade = book.find_grade(question.key[1], NAME, NAME, f"student-{student:04}")
                assert grade.manual_score == score(number, student), (student, question.key)


def report(name: str, actions: Counter[str], seconds: float) -> None:
    print(f"{name}: {actions.total()} actions {dict(+actions)}, {seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", type=int, default=1000)
    large = parser.parse_args().large
    solved = NotebookClient(nbformat.read(ROOT / "solutions" / NAME / f"{NAME}.ipynb", 4)).execute()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)

        def new_page() -> Page:
            page = browser.new_page(viewport={"width": 1366, "height": HEIGHT})
            page.add_init_script(MATHJAX)
            page.route(lambda url: "://127.0.0.1:" not in url, lambda route: route.abort())
            return page

        graded = graded_course(Path(scratch, "graded"), STUDENTS, solved)
        course = shutil.copytree(graded, Path(scratch, "ours"))
        with server(course, "autograder", "mark", NAME) as address:
            page, started = new_page(), time.perf_counter()
            open_page(page, address)
            report("wvgrade mark", mark_ours(page, STUDENTS)[0], time.perf_counter() - started)
        check_marks(course)
        for way in formgrader_with_comments, formgrader_by_mouse, formgrader_by_shortcut:
            course = shutil.copytree(graded, Path(scratch, way.__name__))
            offline = "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"
            with server(course, "jupyterlab", "--allow-root", *offline) as address:
                (page := new_page()).request.get(address)
                started = time.perf_counter()
                report(way.__name__, way(page, address, course), time.perf_counter() - started)
            check_marks(course)

        course = graded_course(Path(scratch, "large"), large, solved)
        started = time.perf_counter()
        with server(course, "autograder", "mark", NAME) as address:
            print(
                f"With {large} submissions, the server starts in "
                f"{time.perf_counter() - started:.1f} s"
            )
            print(f"  and the page opens in {open_page(page := new_page(), address):.2f} s.")
            waits = sorted(mark_ours(page, min(large, 100))[1])
        slow = waits[int(0.95 * len(waits))]
        print(f"  Next answer: median {statistics.median(waits):.0f} ms; 95% within {slow:.0f} ms.")
        seconds, _ = run(course, "autograder", "feedback", NAME, "-o", "back.zip", "--partial")
        print(f"  wvgrade feedback: {seconds:.1f} s")


if __name__ == "__main__":
    main()
