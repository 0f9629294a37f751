import time

from wvlib.lessons.stopwatch import seconds


def test_reports_the_fastest_call():
    waits = [0.5, 0.02, 0.03]
    assert 0.005 < seconds(lambda left: time.sleep(left.pop()), waits, repeats=3) < 0.45
    assert not waits
