"""Whose each file is. Where names and folders leave a doubt, students stay apart, with a note."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hanoilib.wording import brief
from hanoitutor.classroom.downloads import File, Unpacker, composed
from hanoitutor.classroom.files import read_notebook
from hanoitutor.classroom.lessons import Course, Lesson
from hanoitutor.classroom.recognising import lesson_of
from hanoitutor.classroom.students import Student, is_notebook

_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^_]*)_(LATE_)?(?P<id>\d+)_(\d+_|(text|link)$)", re.I)
# What a browser, Jupyter, Drive or Canvas adds to the name of a copy.
_ADDED = re.compile(r"^Copy[ _]of[ _]|(\s*\(\d\d?\)|-Copy\d+|의[ _]사본|\.ipynb| - Copy)+$", re.I)
# A file of these kinds, alone among the class's, is somebody's attempt to hand in.
_EXPORTS = ".html", ".htm", ".pdf", ".py", ".zip", ".docx", ".hwp", ".7z", ".rar"
_ADVICE = "If that is wrong, name the students with --pattern."
_Place = tuple[str, ...]


class _Owner(NamedTuple):
    """A name, with the course site's number for the student, or else the folder that has it."""

    name: str
    number: str = ""
    place: _Place = ()


def _entries(files: list[File], depth: int) -> dict[str, list[File]]:
    """The files of a folder at this depth, by the entry that holds them."""
    entries = defaultdict(list)
    for file in files:
        entries[file.parts[depth] + "/" * (len(file.parts) > depth + 1)].append(file)
    return entries


class _Roster:
    def __init__(self, course: Course, pattern: re.Pattern[str] | None, files: list[File]) -> None:
        self._course, self._pattern = course, pattern
        stems = sorted((composed(x.path.stem) for x in course.lessons), key=len, reverse=True)
        # A site may turn spaces into underscores.
        names = "|".join("[ _]".join(map(re.escape, re.split("[ _]", stem))) for stem in stems)
        self._lesson_name = re.compile(rf"(?<![^\W_])({names})(-\d\d?$)?(?![^\W_])", re.I)
        self.lesson_in = cache(self._lesson_in)
        self._is_canvas = not pattern and self._fits_canvas(files)
        self.files: dict[_Owner, list[File]] = defaultdict(list)
        self.doubts: dict[_Owner, list[str]] = defaultdict(list)
        self.strays: list[str] = []

    def _lesson_in(self, file: File) -> Lesson | None:
        with suppress(ValueError):
            if file.path and is_notebook(file.path):
                return lesson_of(self._course, read_notebook(file.path))
        return None

    def lessons(self, files: list[File]) -> set[Lesson]:
        return set(filter(None, map(self.lesson_in, files)))

    def _stem(self, entry: str) -> str:
        """An entry's name without its ending, the lesson's name, and the marks of a copy."""
        stem = entry[:-1] if entry.endswith("/") else re.sub(r"\.[A-Za-z]\w{0,4}$", "", entry)
        return self._lesson_name.sub("", _ADDED.sub("", stem))

    def _name(self, entry: str) -> str:
        return _ADDED.sub("", self._stem(entry).strip(" _-.")).strip(" _-.")

    def _fits_canvas(self, files: list[File]) -> bool:
        """Whether the names that look like Canvas's can be: `hw_1_2026001_kim` only looks so."""
        sent = defaultdict(list)
        for file in files:
            matches = (_CANVAS.match(self._stem(part)) for part in file.parts)
            if found := next(filter(None, matches), None):
                sent[found["name"].casefold(), found["id"]].append([file])
        names, numbers = ({key[side] for key in sent} for side in (0, 1))
        repeated = len(names) == 1 and any(map(self._repeats, sent.values()))
        return len(numbers) == len(sent) and not repeated

    def _numbered(self, entry: str) -> _Owner | None:
        found = _MOODLE.match(entry) or (self._is_canvas and _CANVAS.match(self._stem(entry)))
        return _Owner(found["name"] or found["id"], found["id"]) if found else None

    def _repeats(self, groups: list[list[File]]) -> bool:
        """Whether two of the groups hold the same lesson."""
        return any(n > 1 for n in Counter(x for g in groups for x in self.lessons(g)).values())

    def _by_name(self, entries: dict[str, list[File]]) -> dict[str, list[File]]:
        """The entries' files by the name in each. An empty name is that of the folder's owner."""
        named: dict[str, list[File]] = defaultdict(list)
        for entry, files in entries.items():
            if entry[:-1] in self._course.tracks:
                named[""] += files
            else:
                # A folder keeps its "(2)": two folders are two students.
                plain = entry.endswith("/") and not self._lesson_name.search(entry)
                named[entry[:-1] if plain else self._name(entry)] += files
        # Google Classroom writes "Name - title". If one name has a lesson twice, it is a title.
        by_start = defaultdict(list)
        for name in named:
            by_start[name.partition(" - ")[0]].append(name)
        for start, names in by_start.items():
            if names != [start] and not self._repeats([named[name] for name in names]):
                named[start] = [file for name in names for file in named.pop(name)]
        return named

    def _holds_several(self, files: list[File], depth: int, others: list[list[File]]) -> bool:
        """Whether a folder holds the work of several students. `others` are its sibling folders."""
        entries = _entries(files, depth)
        numbered = set(filter(None, map(self._numbered, entries)))
        if len(numbered) > 1 or any(map(_MOODLE.match, entries)) or (numbered and not others):
            return True
        named = self._by_name(entries)
        folders = [inside for entry, inside in entries.items() if entry.endswith("/")]
        if not self.lessons(named.pop("", [])):
            if len(entries) == len(folders) == 1:
                return self._holds_several(files, depth + 1, others)
            if self._repeats(folders):
                return True
        # Drafts under two names are common, in a class where the other folders are students.
        students = sum(not self._repeats([[file] for file in other]) for other in others)
        return self._repeats(list(named.values())) and 2 * students <= len(others)

    def _names_inside(self, files: list[File], depth: int) -> list[str]:
        """The names on the lessons in a folder, or none if it has a lesson under no name."""
        named = self._by_name(_entries(files, depth))
        names = [name for name, inside in named.items() if self.lessons(inside)]
        return [] if "" in names else names

    def _add_folder(self, owner: _Owner, files: list[File], depth: int, is_odd: bool) -> None:
        """Add a student's folder. It `is_odd` if most students here have none."""
        self.files[owner] += files
        outer = [name for name in self._names_inside(files, depth) if owner.name not in name]
        while len(entries := _entries(files, depth)) == 1 and next(iter(entries)).endswith("/"):
            depth += 1
        if len(names := self._names_inside(files, depth)) > 1:
            self.doubts[owner].append(f"{', '.join(names)} are taken as one student's. {_ADVICE}")
        elif outer and is_odd:
            self.doubts[owner].append(f"{outer[0]} is taken as the work of {owner.name}. {_ADVICE}")

    def _add_groups(self, entries: dict[str, list[File]], depth: int, place: _Place) -> None:
        """Add the folders that hold students, such as weeks, and take them from the entries."""
        folders = {entry: inside for entry, inside in entries.items() if entry.endswith("/")}
        is_alone, before = len(entries) == 1, set(self.files)

        def add(entry: str) -> None:
            known = set(self.files)
            self.add_class(entries.pop(entry), depth + 1, (*place, entry[:-1]))
            doubt = f"{entry[:-1]} is taken as a folder of several students. {_ADVICE}"
            for owner in self.files.keys() - known if len(folders) > 1 else ():
                self.doubts[owner] += [doubt] * (not owner.number)

        for entry, inside in folders.items():
            others = [folders[other] for other in folders if other != entry]
            # The one folder of a download wraps the class, unless it has a lesson of its own.
            named = self._by_name(_entries(inside, depth + 1)) if is_alone else {}
            wraps = len(named) > 1 and not self.lessons(named.get("", []))
            if wraps or self._holds_several(inside, depth + 1, others):
                add(entry)
        # A week in which one student handed in is known by that student's name in another.
        students = {owner.name for owner in self.files.keys() - before}
        for entry in [entry for entry in folders if entry in entries]:
            if students.intersection(self._names_inside(folders[entry], depth + 1)):
                add(entry)

    def add_class(self, files: list[File], depth: int, place: _Place) -> None:
        """Add the files of a folder in which each entry is a student's, or holds more students."""
        entries, before = {}, len(self.files)
        for entry, inside in _entries(files, depth).items():
            if owner := self._numbered(entry):
                self.files[owner] += inside
            elif entry:
                entries[entry] = inside
        self._add_groups(entries, depth, place)
        named = self._by_name(entries)
        for file in named.pop("", []):
            named[re.sub(r"\.ipynb$", "", file.parts[depth], flags=re.I)].append(file)
        folders = sum(entry.endswith("/") for entry in entries)
        are_odd = 2 * folders <= len(named) + len(self.files) - before
        for name, inside in named.items():
            owner = _Owner(name, place=place)
            loose = [file for file in inside if len(file.parts) == depth + 1]
            if inner := [file for file in inside if file not in loose]:
                self._add_folder(owner, inner, depth + 1, are_odd)
            if owner in self.files or any(map(self._is_work, loose)):
                self.files[owner] += loose
            else:
                self.strays += [f"{f.shown}: It is no notebook, and has no student." for f in loose]

    def _is_work(self, file: File) -> bool:
        name = file.parts[-1]
        known = name.lower().endswith(_EXPORTS) or self._lesson_name.search(name)
        return bool(known or not file.path or is_notebook(file.path))

    def add(self, path: Path, files: list[File], own: str, among_others: bool) -> None:
        """Add what one path holds. `own` is the name for files that carry none."""
        if self._pattern:
            for file in files:
                found = self._pattern.search("/".join(file.parts))
                if name := found and found[self._pattern.groupindex.get("student", 1)]:
                    self.files[_Owner(name)].append(file)
                elif file.parts[-1]:
                    self.strays.append(f"{file.shown}: --pattern finds no student in its path.")
            return
        if not path.is_dir() and path.suffix.lower() != ".zip":
            name = files[0].parts[0]
            self.files[self._numbered(name) or _Owner(self._name(name) or own)] += files
            return
        # One learner's folder is mostly different lessons, under the names that the course gave.
        top = [f for f in files if len(f.parts) == 1 or f.parts[0] in self._course.tracks]
        unnamed = [f for f in top if not self._name(f.parts[-1])]
        mine = [f for f in top if not self._numbered(f.parts[-1])] if among_others else unnamed
        alone = 2 * len(self.lessons(mine)) > len(list(filter(self.lesson_in, top)))
        if alone and not (among_others and self._repeats([[f] for f in mine if f not in unnamed])):
            inner = _entries([file for file in files if file not in top], 0).values()
            files = [file for inside in inner if self.lessons(inside) for file in inside]
            top += [file for inside in inner if not self.lessons(inside) for file in inside]
            self.files[_Owner(own)] += top
        self.add_class(files, 0, (own,))

    def students(self) -> Iterator[Student]:
        """One for each owner. The same name in two folders is one, if they share no lesson."""
        by_name = defaultdict(list)
        for owner in self.files:
            by_name[owner.name].append(owner)
        for name, owners in by_name.items():
            numbered = any(owner.number for owner in owners)
            apart = numbered or self._repeats([self.files[owner] for owner in owners])
            for group in [[owner] for owner in owners] if apart else [owners]:
                files = list(dict.fromkeys(file for owner in group for file in self.files[owner]))
                student = Student(name, files, notes=[d for o in group for d in self.doubts[o]])
                if len(group) < len(owners):
                    student.name = f"{name} ({group[0].number or '/'.join(group[0].place) or '?'})"
                    student.notes.append(f"Another row has the name {name} too. {_ADVICE}")
                elif len(places := {"/".join(owner.place) for owner in group}) > 1:
                    both = " and ".join(sorted(places))
                    student.notes.append(f"The name is in {both}, and is taken as one student's.")
                yield student


def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        compiled = re.compile(composed(pattern))
    except re.error as error:
        raise ValueError(f"--pattern {brief(pattern)} is no regular expression: {error}.") from None
    if not compiled.groups:
        raise ValueError(r"--pattern needs brackets around the student, as in '(\d{8})'.")
    return compiled


def students_in(
    course: Course,
    paths: list[Path],
    scratch: Path,
    pattern: str | None = None,
    ignored: tuple[Path, ...] = (),
) -> tuple[list[Student], list[str]]:
    """The students, and a sentence on each file that is nobody's. ZIPs go into `scratch`."""
    compiled, unpacker = _compiled(pattern) if pattern else None, Unpacker(scratch)
    is_zip = {path: path.is_file() and path.suffix.lower() == ".zip" for path in paths}
    homes = {p: (p if p.is_dir() or is_zip[p] else p.parent).resolve() for p in paths}
    names = Counter(home.stem for home in set(homes.values()))
    skipped = [path.resolve() for path in ignored]
    listed: dict[Path, list[File]] = {}
    for path in homes:
        if not path.exists():
            raise ValueError(f"There is no file or folder {path}.")
        try:
            files = list(unpacker.listed(path))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        kept = (f for f in files if not any(map(Path(f.shown).resolve().is_relative_to, skipped)))
        listed[path] = files if is_zip[path] else list(kept)
    roster = _Roster(course, compiled, [file for files in listed.values() for file in files])
    for path, home in homes.items():
        own = (home.stem if is_zip[path] else home.name) if names[home.stem] == 1 else str(home)
        if listed[path]:
            roster.add(path, listed[path], composed(own), len(paths) > 1)
    students = sorted(roster.students(), key=lambda student: student.name)
    if not any(file.path for student in students for file in student.files):
        raise ValueError(" ".join([f"There is no notebook in {paths[0]}.", *roster.strays[:1]]))
    return students, roster.strays
