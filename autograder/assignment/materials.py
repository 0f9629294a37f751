"""Where the course's own files are: in the checkout, or in copies inside the installed package."""

from pathlib import Path

from wvlib.errors import InputError

CONFIG = "nbgrader_config.py"
SEED = "course-seed.txt"
TRIALS = "trials.toml"  # right and wrong answers, kept beside a solution and never released


def instructor_materials() -> Path:
    """The folder that holds solutions/ and nbgrader_config.py."""
    package = Path(__file__).parents[1]
    for folder in package / "instructor", package.parent:
        if (folder / "solutions").is_dir() and (folder / CONFIG).is_file():
            return folder
    raise InputError("This is a student's copy of the course, which holds no solutions.")
