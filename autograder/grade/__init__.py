"""Grading one submission or a class; and the same grader for students and for Gradescope."""
