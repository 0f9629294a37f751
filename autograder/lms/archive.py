"""The files of a download, whether it is a zip, zips in a zip, or a folder."""

import shutil
import stat
import time
import unicodedata
import zipfile
import zlib
from itertools import count, islice
from pathlib import Path, PureWindowsPath

from autograder.submission.read import MAX_FILE_BYTES
from autograder.submission.select import files_in, is_clutter
from wvlib.errors import InputError

MAX_BYTES = 10_000_000_000  # a whole download, unpacked
MAX_FILES = 100_000
MAX_INNER_FILES = 10_000
MAX_DEPTH = 3
MAX_GROWTH = 20  # an inner zip may unpack to this many times its size, or to MAX_FILE_BYTES
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError, ValueError)
Name = tuple[str, ...]


class Archive:
    """A download, unpacked into `scratch`. No name from it is ever used as a path.

    The dictionaries' keys are the files' names in the download.
    """

    def __init__(self, source: Path, scratch: Path) -> None:
        self.source, self.scratch = source, scratch
        self.files: dict[Name, Path] = {}
        self.saved: dict[Name, float] = {}  # when each was last changed
        self.refused: dict[Name, str] = {}  # and why
        self.outside: dict[Name, str] = {}  # refused too, and they belong to no one
        self._numbers, self._bytes = count(), 0
        if source.is_dir():
            for file in files_in(source):
                self._add(file.relative_to(source).parts, file, file.stat().st_mtime, 0)
            return
        try:
            self._unzip((), source, 0, MAX_BYTES, MAX_FILES)
        except DAMAGE as error:
            raise InputError(f"{source} cannot be used as a zip archive: {error}") from None

    def new_path(self) -> Path:
        """An unused name in the scratch folder."""
        return self.scratch / str(next(self._numbers))

    def _add(self, name: Name, file: Path, saved: float, depth: int) -> None:
        name = tuple(unicodedata.normalize("NFC", part) for part in name)
        while name in self.files:  # a zip may hold one name twice
            name = (*name[:-1], f"{name[-1]}.again")
        size = file.stat().st_size
        if not name[-1].lower().endswith(".zip"):
            if size > MAX_FILE_BYTES:
                self.refused[name] = f"it is over {MAX_FILE_BYTES:,} bytes"
            else:
                self.files[name], self.saved[name] = file, saved
        elif depth >= MAX_DEPTH:
            self.refused[name] = f"zips are nested more than {MAX_DEPTH} deep"
        else:
            room = min(max(MAX_FILE_BYTES, MAX_GROWTH * size), MAX_BYTES - self._bytes)
            before = len(self.saved)
            try:
                self._unzip(name, file, depth + 1, room, MAX_INNER_FILES)
            except DAMAGE as error:
                self.refused[name] = str(error)
            # The times inside a student's own zip are by another clock.
            self.saved |= dict.fromkeys(
                islice(reversed(self.saved), len(self.saved) - before), saved
            )

    def _unzip(self, outer: Name, path: Path, depth: int, most_bytes: int, most_files: int) -> None:
        try:  # macOS writes UTF-8 names without saying so
            archive = zipfile.ZipFile(path, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(path)
        with archive:
            members = [member for member in archive.infolist() if member.filename[-1:] not in "/\\"]
            size = sum(member.file_size for member in members)  # zipfile never gives more
            if size > most_bytes or len(members) > most_files:
                raise InputError(
                    f"it unpacks to {size:,} bytes in {len(members):,} files, "
                    f"past the limit of {most_bytes:,} bytes or {most_files:,} files"
                )
            self._bytes += size
            for member in members:
                inner = PureWindowsPath(member.filename)  # which splits at both kinds of slash
                name = (*outer, *inner.parts)
                if inner.anchor or ".." in inner.parts or stat.S_ISLNK(member.external_attr >> 16):
                    self.outside[(*outer, member.filename)] = "it points outside its folder"
                elif inner.parts and not is_clutter(inner.parts):
                    target = self.new_path()
                    try:
                        if member.header_offset < 0:  # zipfile would report this as a disk error
                            raise zipfile.BadZipFile("bad offset")
                        with archive.open(member) as packed, target.open("wb") as unpacked:
                            shutil.copyfileobj(packed, unpacked)
                    except DAMAGE as error:
                        self.refused[name] = f"it cannot be unpacked ({error})"
                    else:
                        self._add(name, target, time.mktime((*member.date_time, 0, 0, -1)), depth)
