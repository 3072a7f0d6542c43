"""Which lesson a notebook is a copy of, in which form, and where each of its cells came from.

Course sites rename files, and editors drop ids, tags and metadata, so the text alone must do.
"""

from collections import Counter
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from hanoitutor.classroom.files import read_notebook, tagged
from hanoitutor.classroom.forms import ARCHIVE, Form, digest, digests, in_form
from hanoitutor.classroom.lessons import Course, Lesson

_ENOUGH_LINES = 3


def _lines(cells: list[Any]) -> set[str]:
    """The lines that are long enough not to be in any notebook by chance."""
    lines = (line.strip() for cell in cells for line in cell.source.splitlines())
    return {line for line in lines if len(line) > 12}


@cache
def _telling_lines(course: Course) -> dict[str, Lesson]:
    """The lines that only one lesson has ever had."""
    lines = {lesson: set().union(*map(_lines, lesson.versions)) for lesson in course.lessons}
    counts = Counter(line for own in lines.values() for line in own)
    return {line: lesson for lesson in lines for line in lines[lesson] if counts[line] == 1}


@cache
def _a_quarter(lesson: Lesson) -> float:
    """A quarter of the telling lines in the lesson's shortest handout."""
    handouts = (in_form(cells, Form("drop")) for cells in lesson.versions)
    return min(len(_lines(cells) & _telling_lines(lesson.course).keys()) for cells in handouts) / 4


def stamped_name(notebook: Any) -> object:
    stamp = notebook.metadata.get("hanoilib")
    return stamp.get("lesson") if isinstance(stamp, dict) else None


def lessons_of(course: Course, notebook: Any) -> list[Lesson]:
    """The lesson that most of the stamp and the telling lines speak for, then any pasted in."""
    named = stamped_name(notebook)
    votes = Counter({lesson: _ENOUGH_LINES for lesson in course.lessons if lesson.name == named})
    foreign = named is not None and not votes
    for line in sorted(_lines(notebook.cells) & _telling_lines(course).keys()):
        votes[_telling_lines(course)[line]] += _ENOUGH_LINES if line.startswith("check") else 1
    return [
        lesson
        for rank, (lesson, count) in enumerate(votes.most_common())
        if count >= max(_ENOUGH_LINES, _a_quarter(lesson) if rank or foreign else 0)
    ]


def lesson_of(course: Course, notebook: Any) -> Lesson | None:
    return next(iter(lessons_of(course, notebook)), None)


@cache
def _texts(lesson: Lesson) -> frozenset[tuple[str, str]]:
    """The id and digest of each cell as the course has given it, with its exercises blank."""
    forms = [Form(colab=colab, notes=True) for colab in (False, True)]
    given = [in_form(cells, form) for cells in lesson.versions for form in forms]
    return frozenset(pair for cells in given for pair in digests(cells).items())


class Copy:
    """A learner's notebook, set beside the lesson that it came from.

    `since` is the edition in which it was first given out, as far as is known.
    """

    def __init__(self, path: Path, notebook: Any, lesson: Lesson) -> None:
        self.path, self.notebook, self.lesson = path, notebook, lesson
        self.digests = [digest(cell) for cell in notebook.cells]
        self._stamped: dict[str, str] = {}
        self._stamped_form, self.edition, self.since = None, 1, 1
        # A stamp that some other program has mangled is the same as none.
        with suppress(KeyError, TypeError, ValueError, AttributeError):
            stamp = notebook.metadata["hanoilib"]
            if stamp["lesson"] == lesson.name:
                self.edition = int(stamp["edition"])
                self.since = int(stamp.get("since", self.edition))
                self._stamped = dict(entry.split() for entry in stamp["cells"])
                fields = {"notes": False, **stamp}  # The stamp of edition 2 has no such field.
                self._stamped_form = Form(*(fields[name] for name in Form._fields))

    @cached_property
    def origins(self) -> list[str | None]:
        """For each cell, the id of the course's cell that it is. A second copy of one has None."""
        known = sorted(_texts(self.lesson) | self._stamped.items())
        free = {name for name, _ in known}
        origins: list[str | None] = [None] * len(self.digests)
        # Colab keeps a cell's id in its metadata.
        by_id = [[str(c.get("id") or c.metadata.get("id"))] for c in self.notebook.cells]
        by_text = [[name for name, text in known if text == own] for own in self.digests]
        for guesses in (by_id, by_text):
            for index, names in enumerate(guesses):
                if origins[index] is None and (left := [name for name in names if name in free]):
                    origins[index] = left[0]
                    free.remove(left[0])
        return origins

    @cached_property
    def written(self) -> list[bool]:
        """For each cell, whether the learner wrote it: no version of the lesson has its text."""
        lessons = {self.lesson, *lessons_of(self.lesson.course, self.notebook)}
        texts = {text for lesson in lessons for _, text in _texts(lesson)}
        texts |= set(self._stamped.values()) if self.form.solutions != "fill" else set()
        return [text not in texts for text in self.digests]

    @cached_property
    def form(self) -> Form:
        """The form it was given in. With no stamp, filled solutions count as the learner's."""
        if self._stamped_form:
            return self._stamped_form
        solutions = (cell for cell in self._version if tagged(cell, "solution"))
        folded = {cell.id for cell in solutions if cell.cell_type == "markdown"}
        colab = any(ARCHIVE.search(cell.source) for cell in self.notebook.cells)
        notes = any(tagged(cell, "notes") and cell.id in self.origins for cell in self._version)
        return Form("keep" if folded & set(self.origins) else "drop", colab, notes=notes)

    @cached_property
    def _version(self) -> list[Any]:
        present = set(self.digests)
        return max(self.lesson.versions, key=lambda cells: len(present & set(map(digest, cells))))

    @cached_property
    def base(self) -> dict[str, str]:
        """The ids and digests of the cells that the learner was given, in their order."""
        return self._stamped or digests(in_form(self._version, self.form))


def copies_in(course: Course, folder: Path) -> tuple[list[Copy], dict[Path, str]]:
    """The lessons in one learner's folder under any name, and the files that cannot be read."""
    copies, unread = [], {}
    for path in course.files_in(folder):
        try:
            notebook = read_notebook(path)
        except ValueError as error:
            unread[path] = str(error)
            continue
        if lesson := lesson_of(course, notebook):
            copy = Copy(path, notebook, lesson)
            # A scratch notebook with a few cells pasted into it is not a copy of the lesson.
            if stamped_name(notebook) or 4 * len(copy.base.keys() & copy.origins) >= len(copy.base):
                copies.append(copy)
    return copies, unread
