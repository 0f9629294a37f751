"""JupyterHub for one course, with a Unix account for each person. docs/jupyterhub.md sets it up."""

import os
from pathlib import Path

BASE = Path(os.environ.get("WV_HUB", "/srv/word-vectors"))
INSTRUCTOR = "wv-instructor"
STUDENTS_GROUP = "wv-students"

c = get_config()  # noqa: F821
# Loopback only. To serve a class, put a proxy with HTTPS in front.
c.JupyterHub.bind_url = f"http://127.0.0.1:{os.environ.get('WV_HUB_PORT', 8000)}"
c.PAMAuthenticator.allowed_users = {INSTRUCTOR}
c.PAMAuthenticator.allowed_groups = {STUDENTS_GROUP}


def choose_environment(spawner):
    """The whole package holds the solutions, so only the instructor's environment has it."""
    is_instructor = spawner.user.name == INSTRUCTOR
    programs = BASE / ("instructor" if is_instructor else "students") / "bin"
    spawner.cmd = [str(programs / "jupyterhub-singleuser")]
    spawner.environment = {"PATH": f"{programs}:/usr/bin:/bin"}
    if is_instructor:  # formgrader and the marking page find the course in the server's folder
        spawner.cmd = ["env", f"--chdir={BASE / 'course'}", *spawner.cmd]


c.Spawner.pre_spawn_hook = choose_environment
c.Spawner.args = [
    # A login shell would set PATH afresh, and lose `nbgrader` and `wvgrade`.
    "--ServerApp.terminado_settings={'shell_command': ['/bin/bash']}",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
]
