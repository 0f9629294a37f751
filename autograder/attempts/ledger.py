"""The record of an assignment's attempts, and the one rule for which of them counts."""

from dataclasses import dataclass, field
from typing import Any

from autograder.lms.download import Unplaced
from autograder.lms.folders import Folders
from autograder.lms.people import id_key
from autograder.lms.system import Sender

VERSION = 1


@dataclass
class Attempt:
    """`content` is a hash of its files. `order` is comparable between attempts of one `clock`."""

    number: int
    content: str
    answers: dict[str, int]  # how many each of its notebooks has
    source: str
    sender: Sender
    timestamp: str = ""
    clock: str = ""
    order: float = 0
    withdrawn: bool = False
    documents: list[str] = field(default_factory=list)  # its files that may hold written answers

    @property
    def has_work(self) -> bool:
        """Whether it has a notebook with an answer in it."""
        return any(self.answers.values())

    @property
    def is_dated(self) -> bool:
        """Whether its place in time comes from the LMS."""
        return self.clock.endswith(("time", "number"))

    def is_same_as(self, other: "Attempt") -> bool:
        """The same files, at the same time. When a zip was made says nothing about that."""
        is_dated = self.is_dated and self.clock == other.clock
        return self.content == other.content and (not is_dated or self.order == other.order)

    def is_before(self, other: "Attempt") -> bool:
        """Whether there is evidence that it is the earlier."""
        return bool(self.clock) and self.clock == other.clock and self.order < other.order


@dataclass
class Record:
    """One student's attempts, earliest first. None is ever deleted."""

    attempts: list[Attempt] = field(default_factory=list)
    chosen: int | None = None  # by the instructor
    seen: int = 0  # how many attempts there were when they chose
    returned: int | None = None  # an earlier attempt that came again in a newer download
    known_as: Sender | None = None  # who an anonymous sender turned out to be
    is_new: bool = False  # the gradebook did not know them before

    @property
    def live(self) -> list[Attempt]:
        """The attempts that have not been withdrawn."""
        return [attempt for attempt in self.attempts if not attempt.withdrawn]

    @property
    def counting(self) -> Attempt | None:
        """The instructor's choice, or else the last attempt with work in it, if any has some."""
        chosen = [attempt for attempt in self.live if attempt.number == self.chosen]
        with_work = [attempt for attempt in self.live if attempt.has_work]
        with_notebook = [attempt for attempt in self.live if attempt.answers]
        candidates = chosen or with_work or with_notebook or self.live
        return candidates[-1] if candidates else None

    @property
    def sender(self) -> Sender:
        """Who the student is to the LMS, even if the attempt that counts came another way."""
        attempts = [*reversed(self.live or self.attempts)]
        if self.counting:
            attempts.insert(0, self.counting)
        from_lms = (attempt.sender for attempt in attempts if attempt.sender.system != Folders.name)
        return self.known_as or next(from_lms, attempts[0].sender)

    @property
    def last_sender(self) -> Sender:
        """The LMS takes feedback on its own last attempt, whichever counts here."""
        from_lms = [attempt.sender for attempt in self.attempts if attempt.sender.entry]
        return from_lms[-1] if from_lms else self.sender

    @property
    def is_settled(self) -> bool:
        """Whether the instructor has chosen the attempt that counts."""
        return bool(self.counting and self.counting.number == self.chosen)

    def _later(self) -> list[Attempt]:
        return self.live[self.live.index(self.counting) + 1 :] if self.counting else []

    def doubts(self) -> list[str]:
        """Why the attempt that counts may be the wrong one."""
        if not (counting := self.counting):
            return []
        doubts = []
        if self.returned not in (None, counting.number):
            doubts.append(
                f"Attempt {self.returned} came again in a download newer than attempt "
                f"{counting.number}'s."
            )
        if self.is_settled:
            unseen = [a for a in self._later() if a.number > self.seen and a.has_work]
            return doubts + [
                f"Attempt {a.number} arrived after you chose attempt {self.chosen}." for a in unseen
            ]
        for earlier in self.live:
            if any(counting.answers.get(name, 0) < n for name, n in earlier.answers.items()):
                doubts.append(
                    f"Attempt {counting.number} has fewer answers than attempt {earlier.number}."
                )
        return doubts

    def first_copy(self) -> Attempt | None:
        """An earlier attempt with the very same files as the one that counts, if there is one."""
        counting = self.counting
        if counting is None or not counting.is_dated:
            return None
        first = next(attempt for attempt in self.live if attempt.content == counting.content)
        return None if first is counting else first

    def remarks(self) -> list[str]:
        """What the instructor should know, though it needs no decision."""
        return [
            f"The later attempt {attempt.number} has no usable notebook, "
            f"so attempt {counting.number} counts."
            for attempt in self._later()
            if (counting := self.counting) and not self.is_settled and not attempt.has_work
        ]

    def add(self, new: Attempt) -> Attempt:
        """Put an attempt in its place, and return it, or the one on file that it repeats."""
        for known in self.attempts:
            if known.is_same_as(new):
                counting = self.counting
                if (
                    counting
                    and counting is not known
                    and counting.is_before(new)
                    and known.has_work
                ):
                    self.returned = known.number
                if new.sender.system != Folders.name:
                    known.sender = new.sender
                if known.clock == new.clock:
                    known.timestamp = new.timestamp  # the time zone may have been put right
                known.withdrawn = False
                return known
        later = (place for place, known in enumerate(self.attempts) if new.is_before(known))
        self.attempts.insert(next(later, len(self.attempts)), new)
        return new

    def choose(self, number: int) -> None:
        """Make an attempt count, whatever the rule would say."""
        self.chosen, self.seen, self.returned = number, len(self.attempts), None
        next(attempt for attempt in self.attempts if attempt.number == number).withdrawn = False


@dataclass
class Ledger:
    """`change` says what made this state, and `previous` numbers the saved state before it."""

    students: dict[str, Record] = field(default_factory=dict)
    unplaced: list[Unplaced] = field(default_factory=list)
    given: list[str] = field(default_factory=list)  # unplaced files that now have an owner
    change: str = ""
    previous: int | None = None
    is_copying: bool = False  # submitted/ may not hold the attempts that count yet
    version: int = VERSION

    def spellings(self) -> dict[str, str]:
        """Each student's id, by its `id_key`."""
        return {id_key(student): student for student in self.students}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Ledger":
        """The reverse of `dataclasses.asdict`."""
        for student, record in fields["students"].items():
            record["attempts"] = [
                Attempt(**attempt | {"sender": Sender(**attempt["sender"])})
                for attempt in record["attempts"]
            ]
            record["known_as"] = record["known_as"] and Sender(**record["known_as"])
            fields["students"][student] = Record(**record)
        fields["unplaced"] = [Unplaced(**unplaced) for unplaced in fields["unplaced"]]
        return cls(**fields)
