"""Settings for both `nbgrader` and `wvgrade`. docs/grader.md has the limits."""

from autograder.config import configure

c = get_config()  # noqa: F821
configure(c, __file__)

c.CourseDirectory.course_id = "word-vectors"
# c.WvGrade.seconds = 5  # of a student's code, for each test cell
# c.WvGrade.megabytes = 2048
# c.LateSubmissionPlugin.penalty_method = "zero"
# c.Exchange.root = "/srv/nbgrader/exchange"  # on JupyterHub
