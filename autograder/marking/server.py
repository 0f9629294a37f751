"""The marking page's addresses. Jupyter Server checks the token and the origin of each request.

This is an extension that is enabled when the course is installed, so a JupyterHub user's server
has the page too. `app` serves it alone.
"""

import json
import secrets
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_path_join
from tornado import web

from wvlib.errors import InputError

if TYPE_CHECKING:
    from autograder.marking.desk import Desk

PREFIX = "wvgrade/mark"
MOVES = ("next", "stay", "forward", "back", "flagged")


class Desks:
    """The desks of the course that holds the server's folder. No request can name another."""

    def __init__(self, folder: Path, say: Any) -> None:
        self.folder, self.say = folder, say
        self._open: dict[str, tuple[Desk, ExitStack, list[float]]] = {}

    def get(self, name: str) -> "Desk":
        """A desk is kept until the assignment's solutions are saved again."""
        from autograder.course import Course
        from autograder.grade.whole_class import regrade_after_upgrade
        from autograder.marking.desk import Desk

        if name in self._open:
            desk, closing, saved = self._open[name]
            if saved == self._saved(desk):
                return desk
            del self._open[name]
            closing.close()
        course = Course.find(self.folder, self.say)
        assignment = course.assignment(name)
        regrade_after_upgrade(course, assignment)
        with ExitStack() as stack:
            desk = Desk(course, assignment, stack.enter_context(course.gradebook()))
            self._open[name] = desk, stack.pop_all(), self._saved(desk)
        return desk

    def _saved(self, desk: "Desk") -> list[float]:
        notebooks = desk.course.path("source", desk.assignment).glob("[!.]*.ipynb")
        return sorted(path.stat().st_mtime for path in notebooks)


class MarkingHandler(JupyterHandler):
    """What the page and its requests share."""

    auth_resource = "wvgrade"
    nonce = ""

    @property
    def content_security_policy(self) -> str:
        """Only the page's own script runs, and nothing is fetched from anywhere else."""
        own = f"'nonce-{self.nonce}'" if self.nonce else "'none'"
        return (
            f"default-src 'none'; script-src {own}; style-src {own}; img-src data:; "
            "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
        )

    def desk(self, assignment: str) -> "Desk":
        """The assignment's desk."""
        desks: Desks = self.settings["wvgrade_desks"]
        return desks.get(assignment)

    @property
    def hub_user(self) -> str | None:
        """Who has logged in, if the server knows people apart. A token does not."""
        is_hub = hasattr(self.identity_provider, "hub_auth")
        return str(self.current_user.username) if is_hub else None


class PageHandler(MarkingHandler):
    """The page, and the files that students handed in beside their notebooks."""

    @web.authenticated
    @authorized
    def get(self, assignment: str) -> None:
        import getpass

        from autograder.results.pages import render

        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-DNS-Prefetch-Control", "off")
        try:
            desk = self.desk(assignment)
            if self.get_argument("file", None):
                return self._send_file(desk)
        except InputError as error:
            self.set_status(404)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(str(error))
            return None
        self.nonce = secrets.token_urlsafe()
        self.set_header("Content-Security-Policy", self.content_security_policy)
        settings = {
            "assignment": desk.assignment,
            "store": f"wvgrade {desk.course.root} {desk.assignment}",
            "xsrf": self.xsrf_token.decode(),
            "user": self.hub_user,
            "suggestion": getpass.getuser(),
        }
        self.finish(render("marking/page.html", nonce=self.nonce, settings=settings))
        return None

    def _send_file(self, desk: "Desk") -> None:
        try:
            number, place = int(self.get_argument("question")), int(self.get_argument("file"))
            file = desk.other_file(number, self.get_argument("answer"), place)
        except (ValueError, IndexError):
            raise InputError("There is no such file.") from None
        finally:
            desk.book.db.rollback()
        self.set_header("Content-Type", "application/octet-stream")
        self.set_attachment_header(file.name)
        self.finish(file.read_bytes())


class RequestHandler(MarkingHandler):
    """Each request but `notebook` and `claim` is answered with the state of the page."""

    @web.authenticated
    @authorized
    def post(self, assignment: str, action: str) -> None:
        from sqlalchemy.exc import DatabaseError

        from autograder.marking.marksheet import ConflictError

        desk = None
        try:
            desk = self.desk(assignment)
            status, reply = 200, self._act(desk, action, self.get_json_body() or {})
        except InputError as error:
            status, reply = 409 if isinstance(error, ConflictError) else 400, {"error": str(error)}
        except (KeyError, IndexError, TypeError, ValueError) as error:
            self.log.exception("A marking request failed.")
            status, reply = 400, {"error": f"The request is not understood ({error!r})."}
        except (DatabaseError, OSError) as error:
            status, reply = 503, {"error": f"The gradebook says: {getattr(error, 'orig', error)}."}
        finally:
            if desk:
                desk.book.db.rollback()
        self.set_status(status)
        self.set_header("Content-Type", "application/json")
        self.finish(json.dumps(reply))

    def _act(self, desk: "Desk", action: str, asked: dict[str, Any]) -> dict[str, Any]:
        from autograder.marking.marksheet import FORMGRADER, Judgement
        from autograder.marking.questions import Item

        number, at, page = int(asked["question"]), asked.get("answer"), str(asked["page"])[:64]
        marker = self.hub_user or str(asked["marker"]).strip()[:64]
        if not marker or marker == FORMGRADER:
            raise InputError("Each mark records who gave it. Give your name.")
        sheet = desk.sheet(number)
        if action == "notebook":
            return {"html": desk.whole_notebook(number, at or "")}
        if action == "claim":
            sheet.claim(at if at not in sheet.claims(page) else None, page, marker)
            desk.book.db.commit()
            return {}
        outcome: float | None = None  # the score that was stored, or how many marks moved
        if action == "give":
            new = Judgement.from_json(asked["new"] | {"marker": marker})
            outcome = sheet.give(at or "", asked["hash"], Judgement.from_json(asked["seen"]), new)
        elif action == "rubric":
            seen, items = ([Item(**item) for item in asked[name]] for name in ("seen", "new"))
            outcome = sheet.edit_rubric(seen, items)
        if asked.get("move") == "first":
            number = desk.first_open()
        move = asked["move"] if asked.get("move") in MOVES else "next"
        return desk.open(number, at, move, page, marker, bool(asked.get("names"))) | {
            "outcome": outcome
        }


def add_page(server: Any, desks: Desks) -> None:
    """Put the page's addresses on a server."""
    server.web_app.settings["wvgrade_desks"] = desks
    page = url_path_join(server.base_url, PREFIX, r"([^/]+)")
    actions = "/(open|give|rubric|claim|notebook)"
    server.web_app.add_handlers(".*$", [(page, PageHandler), (page + actions, RequestHandler)])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    add_page(server, Desks(Path(server.root_dir), server.log.info))
