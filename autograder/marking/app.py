"""A Jupyter Server that has the marking page and nothing else: no kernels, files or terminals."""

import logging
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.manager import AsyncContentsManager

from autograder.course import Course
from autograder.marking.server import PREFIX, Desks, add_page
from wvlib.errors import InputError


class NoFiles(AsyncContentsManager):
    """Without this, a server offers the files of its folder under /files."""

    def get_extra_handlers(self) -> list[Any]:
        return []


class MarkingServer(ServerApp):
    """Whoever is given its address can mark, and can run nothing."""

    default_services = ("auth", "security")  # type: ignore[assignment]

    def load_config_file(self, *args: Any, **kwargs: Any) -> None:
        """Settings made for JupyterLab might open the server to the network, or drop its token."""

    def find_server_extensions(self) -> None:
        """It has none."""

    def write_server_info_file(self) -> None:
        """It is not among the servers that `jupyter server list` offers to editors."""


def _on_hub(course: Course, path: str) -> None:
    served = Course.find(Path(os.environ.get("JUPYTER_SERVER_ROOT", Path.home())).expanduser())
    if served.root.resolve() != course.root.resolve():
        raise InputError(f"Your server on the hub has the course in {served.root}, not this one.")
    course.say(
        "Your server on the hub has the page. Open "
        f"{os.environ['JUPYTERHUB_SERVICE_PREFIX']}{path} there."
    )


def serve(course: Course, assignment: str, port: int, open_browser: bool) -> bool:
    """Serve the page on loopback until Ctrl-C. Returns False if a hub serves it instead."""
    path = f"{PREFIX}/{quote(assignment)}"
    if "JUPYTERHUB_SERVICE_PREFIX" in os.environ:
        _on_hub(course, path)
        return False
    desks = Desks(course.root, course.say)
    desks.get(assignment).first_open()  # which puts the answers in order before the page asks
    server = MarkingServer.instance(
        ip="127.0.0.1",
        port=port,
        contents_manager_class=NoFiles,
        default_url=f"/{path}",
        open_browser=open_browser,
        allow_root=True,  # it runs no code
        answer_yes=True,
        log_level="ERROR",
    )
    server.initialize([])
    server.log.addFilter(lambda line: line.levelno < logging.CRITICAL)  # it repeats the address
    add_page(server, desks)
    address = f"http://127.0.0.1:{server.port}/{path}?token={server.identity_provider.token}"
    course.say(f"Mark at {address}\nEvery mark is saved as you give it. Ctrl-C ends this.")
    server.start()
    return True
