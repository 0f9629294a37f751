import shutil

import pytest
from classroom import NAME, ROOT, Classroom


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    shutil.copytree(ROOT / "solutions" / NAME, folder / "solutions" / NAME)
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    with (folder / "nbgrader_config.py").open("a") as config:
        config.write("c.WvGrade.seconds = 1.5\n")
    Classroom(folder).wvgrade("release")
    return folder


@pytest.fixture(scope="session")
def new_room(released, tmp_path_factory):
    """Makes a course with a2-counts released, in a folder whose name has a space and an accent."""
    return lambda: Classroom(shutil.copytree(released, tmp_path_factory.mktemp("c") / "mön cours"))


@pytest.fixture
def room(new_room):
    return new_room()
