"""One learner's progress: the next step, and what is passed in each lesson."""

import html
import os
from collections.abc import Iterator
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from hanoitutor.classroom.downloads import File
from hanoitutor.classroom.lessons import Course, Exercise, Lesson
from hanoitutor.classroom.students import Student, mark_all
from hanoitutor.supervisor import MARK

_NOTHING_HERE = "There are no saved lessons beside this notebook, so there is no progress to show."
_ON_COLAB = "In a copy for Colab, each lesson stands alone: choose Run all, and read its checks."


class _Row(NamedTuple):
    """A lesson in the table of progress. With no file, it is the heading of a stage."""

    file: File | None
    title: str
    passed: str
    optional: str = ""
    after: str = ""


def _score(student: Student, lessons: list[Lesson], optional: bool = False) -> str:
    """Words such as "3 of 7"; none where there is no exercise to count."""
    counted = {x: [e for e in x.exercises if e.optional == optional] for x in lessons}
    total = sum(map(len, counted.values()))
    passed = sum(student.passed(*pair) for pair in counted.items())
    return f"{passed} of {total}" if total else ""


def _left(student: Student, lesson: Lesson) -> list[Exercise]:
    return [exercise for exercise in lesson.required if not student.marks(lesson)[exercise.name].ok]


def _next_step(student: Student, lessons: list[Lesson]) -> list[str]:
    """Go on from the furthest lesson that is started. After the last, go back to what is left."""
    started = (any(m.status != "blank" for m in student.marks(x).values()) for x in lessons)
    reached = max(compress(count(), started), default=0)
    left = [(x, _left(student, x)[0]) for x in lessons if _left(student, x)]
    if not left:
        return ["Every required exercise in these lessons is passed."]
    lesson, exercise = next((pair for pair in left if pair[0] in lessons[reached:]), left[0])
    mark = student.marks(lesson)[exercise.name]
    words = [] if mark.status == "blank" else mark.message.splitlines()
    earlier = [f"Still open before it: {left[0][0].title}"] * (lesson is not left[0][0])
    return [f"Next: {lesson.title}, {exercise.title}", *words, *earlier]


class Progress:
    """One learner's next step, and then what is passed in each stage and lesson."""

    def __init__(self, course: Course, student: Student) -> None:
        self._rows, in_order = [_Row(None, "Lesson", "Passed", "Optional", "Next")], []
        for stage, all_of_it in course.order.items():
            lessons = [lesson for lesson in all_of_it if lesson in student.marked]
            in_order += lessons
            if lessons:
                # A stage counts whole, so that one with a lesson held back never looks finished.
                self._rows.append(_Row(None, stage, _score(student, all_of_it)))
            for lesson in lessons:
                scores = _score(student, [lesson]), _score(student, [lesson], optional=True)
                after = next((x.title for x in _left(student, lesson)), "✓ Done")
                self._rows.append(_Row(student.marked[lesson][0], lesson.title, *scores, after))
        self._advice = [
            *_next_step(student, in_order),
            f"You have passed {_score(student, in_order)} exercises.",
            *(f"Note: {note}" for note in student.notes),
        ]

    def lines(self) -> Iterator[str]:
        yield from self._advice
        width = 2 + max(len(row.title) for row in self._rows)
        for file, title, passed, optional, after in self._rows:
            indented = "  " * bool(file) + title
            yield f"{indented:<{width}}  {passed:>8}  {optional:>8}  {after}".rstrip()

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def _repr_html_(self) -> str:
        rows = ""
        for file, *texts in self._rows:
            tag, parts = "td" if file else "th", [html.escape(str(text)) for text in texts]
            if file:
                parts[0] = f'<a href="{quote(os.fsencode(file.shown))}">{parts[0]}</a>'
            cells = (f'<{tag} style="text-align:left">{part}</{tag}>' for part in parts)
            rows += f"<tr>{''.join(cells)}</tr>"
        # In `pre`, dollar signs in a learner's text are not read as a formula.
        first, *rest = map(html.escape, self._advice)
        words = "\n".join([f"<b>{first}</b>", *rest])
        style = "font:inherit;white-space:pre-wrap;margin:0 0 0.5em"
        return f'<pre style="{style}">{words}</pre><table style="margin-left:0">{rows}</table>'


def progress_here(course: Course) -> Progress | None:
    """Mark the lessons saved in the working folder. Where that cannot be, a line says why."""
    if MARK in os.environ:  # This notebook is being marked itself.
        return None
    student = Student("", [File(p.parts, p.as_posix(), p) for p in course.files_in(Path())])
    try:
        # Two at most, since a class's server gives each learner little memory.
        if course.folder.is_dir():  # A Colab copy carries no lessons to compare with.
            mark_all(course, [student], 2, lambda done, total: None)
    except KeyboardInterrupt:
        print("Stopped. Run the cell again to see your progress.")
        return None
    if not student.marked:
        print(_NOTHING_HERE if course.folder.is_dir() else _ON_COLAB)
    return Progress(course, student) if student.marked else None
