"""Wording that the grader's messages share."""


def count(number: float, noun: str) -> str:
    """A number with its noun.

    >>> count(1, "student"), count(2.5, "point")
    ('1 student', '2.5 points')
    """
    return f"{number:g} {noun}{'' if number == 1 else 's'}"
