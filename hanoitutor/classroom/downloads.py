"""The files that a class handed in, from folders and from ZIP files, with the ZIPs inside them."""

import re
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hanoitutor.classroom.files import BACKUP, visible
from hanoitutor.judge.sources import decoded

MAX_MEGABYTES, MAX_FILES, MAX_DEPTH = 2000, 50_000, 3
_HAS_UTF_8_NAME = 0x800
_FAILURES = OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, UnicodeError


class File(NamedTuple):
    """A file or an empty folder. `parts` is its path below what was named, through any ZIP.

    `shown` is how a message names it. If there is no `path` to read, `trouble` may say why.
    """

    parts: tuple[str, ...]
    shown: str
    path: Path | None
    trouble: str = ""


def composed(name: str) -> str:
    """The name with whole Hangul syllables, which a Mac spells letter by letter."""
    return unicodedata.normalize("NFC", name)


def _counts(name: str) -> bool:
    return visible(Path(name)) and BACKUP not in name and name != "__pycache__"


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    name = entry.filename
    if not entry.flag_bits & _HAS_UTF_8_NAME:  # Windows and macOS both leave the encoding unsaid.
        with suppress(ValueError):
            name = decoded(entry.orig_filename.encode("cp437"))
    return tuple(part for part in re.split(r"[/\\]", composed(name)) if part.strip("."))


class Unpacker:
    """Lists what was handed in. What it unpacks goes into numbered folders below `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._folders = scratch, dict[tuple[str, ...], Path]()
        self._bytes = self._files = 0

    def listed(self, path: Path, parts: tuple[str, ...] = ()) -> Iterator[File]:
        """The files at or below a path. Raises ValueError if that is a ZIP that cannot be used."""
        if path.is_dir():
            inside = [] if parts and path.is_symlink() else sorted(path.iterdir())
            inside = [inner for inner in inside if _counts(inner.name)]
            yield from [] if inside or not parts else [File((*parts, ""), str(path), None)]
            for inner in inside:
                yield from self.listed(inner, (*parts, composed(inner.name)))
        elif not parts and path.suffix.lower() == ".zip":
            yield from self._unpacked(File((), str(path), path), 1)
        else:
            yield from self._opened(File(parts or (composed(path.name),), str(path), path), 1)

    def _opened(self, file: File, depth: int) -> list[File]:
        """The file itself, or for a ZIP its contents, as if it were a folder."""
        if not file.parts[-1].lower().endswith(".zip"):
            return [file]
        try:
            folder = file._replace(parts=(*file.parts[:-1], file.parts[-1][:-4]))
            return list(self._unpacked(folder, depth)) or [
                file._replace(path=None, trouble="It is empty.")
            ]
        except ValueError as error:
            return [file._replace(path=None, trouble=str(error))]

    def _admit(self, entries: list[zipfile.ZipInfo], depth: int) -> None:
        size, count = self._bytes + sum(e.file_size for e in entries), self._files + len(entries)
        if size > MAX_MEGABYTES * 10**6 or count > MAX_FILES or depth > MAX_DEPTH:
            raise ValueError(
                f"The ZIP is past the limit, which is {MAX_MEGABYTES:,} MB and {MAX_FILES:,} files "
                f"in all when unpacked, and {MAX_DEPTH} ZIPs inside one another."
            )
        self._bytes, self._files = size, count

    def _place(self, home: tuple[str, ...], name: str) -> Path:
        """A new path. Only the file's own name comes from the ZIP, so it cannot lead elsewhere."""
        safe = re.sub(r"[^\w. ()-]", "_", name)[-60:].rstrip(". ") or "_"
        while home in self._folders and (self._folders[home] / safe).exists():
            home = (*home, "")
        folder = self._folders.setdefault(home, self._scratch / str(len(self._folders)))
        folder.mkdir(exist_ok=True)
        return folder / safe

    def _unpacked(self, outer: File, depth: int) -> Iterator[File]:
        assert outer.path
        try:
            archive = zipfile.ZipFile(outer.path)
        except _FAILURES as error:
            raise ValueError(f"The ZIP is damaged, or cannot be read ({error}).") from None
        with archive:
            self._admit(archive.infolist(), depth)
            entries = [(entry, _parts(entry)) for entry in archive.infolist()]
            entries = [(entry, parts) for entry, parts in entries if all(map(_counts, parts))]
            filled = {parts[:end] for _, parts in entries for end in range(len(parts))}
            for entry, parts in entries:
                file = File((*outer.parts, *parts), "/".join([outer.shown, *parts]), None)
                if entry.is_dir() or not parts:
                    yield from [] if parts in filled else [file._replace(parts=(*file.parts, ""))]
                    continue
                try:
                    path = self._place((outer.shown, *parts[:-1]), parts[-1])
                    with archive.open(entry) as source, path.open("wb") as target:
                        shutil.copyfileobj(source, target)
                except _FAILURES as error:
                    reason = "it needs a password" if entry.flag_bits & 1 else error
                    yield file._replace(trouble=f"It cannot be unpacked ({reason}).")
                else:
                    yield from self._opened(file._replace(path=path), depth + 1)
