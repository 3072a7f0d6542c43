"""Showing marks: one learner's progress, and a class's table, JSON, spreadsheet and feedback."""

import csv
import html
import io
import json
import os
import re
import sys
import textwrap
from collections.abc import Iterator
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from hanoilib.wording import as_plain_text
from hanoitutor.classroom.lessons import Course, Exercise, Lesson
from hanoitutor.classroom.students import Student, cores, mark_all, students_in
from hanoitutor.supervisor import MARK

_NOTHING_HERE = "There are no saved lessons beside this notebook, so there is no progress to show."
_ON_COLAB = "In a copy for Colab, each lesson stands alone: choose Run all, and read its checks."


class _Row(NamedTuple):
    """A lesson in the table of progress. With no file, it is the heading of a stage."""

    file: Path | None
    title: str
    passed: str
    optional: str = ""
    after: str = ""


def _score(student: Student, lessons: list[Lesson], optional: bool = False) -> str:
    """Words such as "3 of 7"; none where there is no exercise to count."""
    total = sum(x.optional == optional for lesson in lessons for x in lesson.exercises)
    passed = sum(student.passed(lesson, optional) for lesson in lessons)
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
        for stage in course.stages:
            lessons = [lesson for lesson in course.stage(stage) if lesson in student.marked]
            in_order += lessons
            if lessons:
                # A stage counts whole, so that one with a lesson held back never looks finished.
                self._rows.append(_Row(None, stage, _score(student, course.stage(stage))))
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
                parts[0] = f'<a href="{quote(os.fsencode(file.as_posix()))}">{parts[0]}</a>'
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
    student = Student("", course.files_in(Path()))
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


def _table(students: list[Student], lessons: list[Lesson]) -> Iterator[str]:
    """The lines of a class's table. Names come last, as a terminal gives Hangul two columns."""
    total = sum(len(lesson.required) for lesson in lessons)
    yield "".join(f"{lesson.label:>5} " for lesson in lessons) + "  Total  Optional  Student"
    for student in students:
        scores = [
            f"{student.passed(lesson)}/{len(lesson.required)}" if lesson in student.marked else "-"
            for lesson in lessons
        ]
        passed = f"{sum(map(student.passed, lessons))}/{total}"
        more = sum(student.passed(lesson, optional=True) for lesson in lessons)
        by_lesson = "".join(f"{score:>5} " for score in scores)
        yield f"{by_lesson}{passed:>7}  {more:>8}  {student.name}"
    for student in students:
        yield from (f"Note on {student.name}: {note}" for note in student.notes)


def _objects(students: list[Student], lessons: list[Lesson]) -> Iterator[str]:
    for student in students:
        for lesson in lessons:
            file = str(student.marked[lesson][0]) if lesson in student.marked else None
            for name, mark in student.marks(lesson).items():
                row = {"student": student.name, "lesson": lesson.name, "exercise": name}
                row |= {"status": mark.status, "message": mark.message}
                yield json.dumps({**row, "file": file, "notes": student.notes})


def _no_formula(text: str) -> str:
    """The text with a quote before any sign that a spreadsheet would run as a formula."""
    return re.sub(r"(^|;)(?=[\s\"]*[-+=@＋－＝＠])", r"\1'", as_plain_text(text))


def _spreadsheet(students: list[Student], lessons: list[Lesson]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    names = [exercise.name for lesson in lessons for exercise in lesson.exercises]
    total = sum(len(lesson.required) for lesson in lessons)
    scored = [lesson.name for lesson in lessons]
    writer.writerow(["student", "passed", "out of", *scored, *names, "optional passed", "notes"])
    for student in students:
        scores = [student.passed(lesson) for lesson in lessons]
        statuses = [mark.status for lesson in lessons for mark in student.marks(lesson).values()]
        name, notes = _no_formula(student.name), _no_formula(" ".join(student.notes))
        more = sum(student.passed(lesson, optional=True) for lesson in lessons)
        writer.writerow([name, sum(scores), total, *scores, *statuses, more, notes])
    # Excel takes a file for UTF-8 only if it starts with the byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _feedback(student: Student, lessons: list[Lesson]) -> Iterator[str]:
    yield f"Feedback for {student.name}"
    yield from (f"Note: {note}" for note in student.notes)
    for lesson in lessons:
        more = _score(student, [lesson], optional=True)
        score = _score(student, [lesson]) + (more and f", and {more} optional")
        yield from ("", f"{lesson.title}: {score}")
        for exercise in lesson.exercises:
            mark = student.marks(lesson)[exercise.name]
            yield from ("", f"  {exercise.title} ({mark.status})")
            yield from textwrap.indent(mark.message, "    ").splitlines()


def _write_feedback(students: list[Student], lessons: list[Lesson], folder: Path) -> None:
    taken = set()
    for student in students:
        name = re.sub(r'[<>:"/\\|?*]', "_", as_plain_text(student.name))[-60:].lstrip(".")
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        text = "\n".join(map(as_plain_text, _feedback(student, lessons))) + "\n"
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")


def _tell(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"Marked {done} of {total}", end="\r" if done < total else "\n", file=sys.stderr)
    elif done and done * 10 // total > (done - 1) * 10 // total:
        print(f"Marked {done} of {total}", file=sys.stderr)


def mark(
    course: Course,
    paths: list[Path],
    sheet: Path | None,
    feedback: Path | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    if sheet and (sheet.is_dir() or sheet.suffix == ".ipynb" or not sheet.parent.is_dir()):
        raise ValueError(f"--csv needs a name such as marks.csv in a folder that exists: {sheet}")
    if feedback and feedback.resolve() in map(Path.resolve, paths):
        raise ValueError("--feedback needs a folder of its own, apart from the students' files.")
    if jobs is not None and jobs < 1:
        raise ValueError("--jobs must be 1 or more.")
    students = students_in(course, paths, feedback)
    if feedback:
        feedback.mkdir(parents=True, exist_ok=True)
    print("The notebooks' code runs with your own rights: this is no sandbox.", file=sys.stderr)
    mark_all(course, students, jobs or cores(), _tell)
    lessons = [lesson for lesson in course.lessons if any(lesson in s.marked for s in students)]
    if not lessons:
        first = next(student for student in students if student.files)
        raise ValueError(f"No lesson of this course was found. {as_plain_text(first.notes[0])}")
    try:
        if feedback:
            _write_feedback(students, lessons, feedback)
        if sheet:
            sheet.write_bytes(_spreadsheet(students, lessons))
    finally:
        # The marks are shown even if a file cannot be written, as when Excel has it open.
        if as_json:
            print(*_objects(students, lessons), sep="\n")
        else:
            alone = len(students) == 1
            lines = Progress(course, students[0]).lines() if alone else _table(students, lessons)
            print(*map(as_plain_text, lines), sep="\n")
