"""Running a student's code in one process and the tests in another.

The worker's side (`worker`, `forkserver`, `confine`, `policy`, `shell`, `standins`, `wire`) never
imports `wvlib`, and never holds a hidden test, a model answer or the course's seed.
"""
