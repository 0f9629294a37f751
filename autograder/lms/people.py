"""The people in a class list or a grade sheet, and finding them by id, name or group."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from autograder.lms.tables import plain, words


def safe_id(text: str) -> str:
    """An id that is safe as a folder's name, in a web page, and in nbgrader's patterns."""
    text = unicodedata.normalize("NFC", text.strip())
    kept = (c if c in ".@-_" or unicodedata.category(c)[0] in "LMN" else "_" for c in text)
    return "".join(kept).strip(".")[:60] or "_"


def id_key(text: str) -> str:
    """What is the same in every spelling of one id."""
    return safe_id(text).casefold()


def safe_name(text: str) -> str:
    """A name that is safe in formgrader, which does not escape names."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub(r"[<>\"&\x00-\x1f]", "", text)[:128]


@dataclass
class Person:
    """`aliases` are their other ids, such as a user name. `row` is their place in a sheet."""

    id: str
    first_name: str = ""
    last_name: str = ""
    aliases: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    row: int = 0

    @property
    def name(self) -> str:
        """Their full name."""
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def ids(self) -> list[str]:
        """Their id, then their aliases."""
        return [self.id, *filter(None, self.aliases)]


def _name_key(name: str) -> str:
    return " ".join(sorted(words(name)))  # systems differ in which name comes first


class People:
    """Each search returns everyone who fits, so that the caller can see a doubt."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.everyone = list(people)
        self._found: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in self.everyone:
            keys = {("id", id_key(person.id)), ("name", _name_key(person.name))}
            keys |= {("any id", id_key(text)) for text in person.ids}
            keys |= {("group", plain(group)) for group in person.groups}
            for key in keys:
                self._found[key].append(person)

    def _find(self, kind: str, key: str) -> list[Person]:
        return self._found.get((kind, key), []) if key else []

    def with_id(self, text: str) -> list[Person]:
        """Those whose own id this is, in any letter case."""
        return self._find("id", id_key(text))

    def known_as(self, text: str) -> list[Person]:
        """Those who have this as their id or as an alias."""
        return self._find("any id", id_key(text))

    def named(self, name: str) -> list[Person]:
        """Those with this name, in any order of its words."""
        return self._find("name", _name_key(name))

    def in_group(self, group: str) -> list[Person]:
        """The members of a group."""
        return self._find("group", plain(group))
