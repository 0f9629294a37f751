"""Grading on top of nbgrader. See docs/instructors.md; `autograder.checks` is for test cells."""
