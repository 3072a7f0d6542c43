"""A class's marks as a table, JSON, a spreadsheet and feedback, with what the class got wrong."""

import csv
import io
import json
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hanoilib.wording import as_plain_text, brief, shorten
from hanoitutor.classroom.lessons import Course, Exercise, Lesson
from hanoitutor.classroom.progress import Progress
from hanoitutor.classroom.rosters import students_in
from hanoitutor.classroom.students import Student, cores, mark_all
from hanoitutor.report import Finding
from hanoitutor.supervisor import scratch_folder

_MOST_CAUSES = 3


def _chosen(course: Course, words: list[str]) -> dict[Lesson, list[Exercise]]:
    """The exercises for words such as "02", or "03:1,4-6" for some of a lesson's by number."""
    chosen: dict[Lesson, list[Exercise]] = {}
    for word in words:
        name, _, numbers = word.partition(":")
        for lesson in course.named([name]):
            wanted, count = set[int](), len(lesson.exercises)
            for span in numbers.split(",") if numbers else ():
                ends = [int(end) if end.isdecimal() else 0 for end in span.split("-", 1)]
                if not 1 <= ends[0] <= ends[-1] <= count:
                    raise ValueError(
                        f"Lesson {lesson.label} has the exercises 1 to {count}, and not "
                        f"{brief(span)}. Write them as in {lesson.label}:1,3-4."
                    )
                wanted |= set(range(ends[0], ends[-1] + 1))
            own = [x for k, x in enumerate(lesson.exercises, 1) if k in wanted] or lesson.required
            chosen[lesson] = list(dict.fromkeys([*chosen.get(lesson, ()), *own]))
    return chosen


class _Sheet(NamedTuple):
    """The students, and for each lesson that is shown, the exercises that count in the total."""

    students: list[Student]
    counted: dict[Lesson, list[Exercise]]

    @property
    def total(self) -> int:
        return sum(map(len, self.counted.values()))

    def scores(self, student: Student) -> list[int]:
        return [student.passed(*pair) for pair in self.counted.items()]

    def extra(self, student: Student) -> int:
        """How many exercises are passed that do not count."""
        everything = sum(student.passed(lesson, lesson.exercises) for lesson in self.counted)
        return everything - sum(self.scores(student))


def _set_for(
    students: list[Student], lessons: list[Lesson], notes: list[str]
) -> dict[Lesson, list[Exercise]]:
    """The required exercises of the lessons that seem to have been set. Doubts go into `notes`."""
    copies = {x: [s.marks(x) for s in students if x in s.marked] for x in lessons}
    rare = [x for x in lessons if 2 * len(copies[x]) < max(map(len, copies.values()))]
    started = [x for x in rare if any(m.attempted for c in copies[x] for m in c.values())]
    unset = [lesson for lesson in rare if lesson not in started]
    for group, words in ((started, "They count"), (unset, "Those are blank, and do not count")):
        if labels := " ".join(lesson.label for lesson in group):
            advice = "To choose what counts, name it with --lessons."
            notes.append(f"Few students handed in these lessons: {labels}. {words}. {advice}")
    return {lesson: lesson.required for lesson in lessons if lesson not in unset}


def _table(sheet: _Sheet) -> Iterator[str]:
    """The lines of a class's table. Names come last, as a terminal gives Hangul two columns."""
    headings = [*(lesson.label for lesson in sheet.counted), "Total", "Extra"]

    def line(texts: list[str], name: str) -> str:
        pairs = zip(texts, headings, strict=True)
        return "".join(f"{text:>{max(6, len(heading))}} " for text, heading in pairs) + f" {name}"

    yield line(headings, "Student")
    for student in sheet.students:
        scores = [
            f"{student.passed(lesson, counted)}/{len(counted)}" if lesson in student.marked else "-"
            for lesson, counted in sheet.counted.items()
        ]
        total = f"{sum(sheet.scores(student))}/{sheet.total}"
        yield line([*scores, total, str(sheet.extra(student))], student.name)
    for student in sheet.students:
        yield from (f"Note on {student.name}: {note}" for note in student.notes)


def _kind(mark: Finding) -> tuple[str, str]:
    """What marks with the same cause share: a heading, and the text where only that tells."""
    cause = mark.cause if mark.cause and mark.cause.shown else None
    if not cause:
        return str(mark.state or ("no cause shown" if mark.judged else "could not be checked")), ""
    heading = cause.code.replace("_", " ") + (f" ({cause.part})" if cause.part else "")
    by_text = {"known_mistake": cause.text, "assertion": mark.facts.partition("\n")[0]}
    return heading, by_text.get(cause.code, "")


def _mistakes(sheet: _Sheet) -> Iterator[str]:
    """Each exercise's pass rate and most common causes, each with one student's message."""
    yield from ("", "What the class got wrong")
    for lesson, counted in sheet.counted.items():
        for exercise in lesson.exercises:
            marks = [student.marks(lesson)[exercise.name] for student in sheet.students]
            kinds = defaultdict(list)
            for mark in marks:
                if mark.attempted and not mark.ok:
                    kinds[_kind(mark)].append(mark)
            passed, blank = sum(m.ok for m in marks), sum(not m.attempted for m in marks)
            if exercise in counted or blank < len(marks):
                tally = f"{passed} of {len(marks)} passed" + f", {blank} blank" * bool(blank)
                yield f"{passed / len(marks):>4.0%}  {lesson.label} {exercise.title} ({tally})"
            for kind in sorted(kinds, key=lambda kind: -len(kinds[kind]))[:_MOST_CAUSES]:
                yield f"{len(kinds[kind]):>8} × {kind[0]}, as in:"
                for line in kinds[kind][0].message.splitlines()[:4]:
                    yield " " * 11 + shorten(line, 200)


def _objects(sheet: _Sheet, lessons: list[Lesson]) -> Iterator[str]:
    for student in sheet.students:
        for lesson in lessons:
            file, marked = student.marked.get(lesson, (None, None))
            for exercise in lesson.exercises:
                mark = student.marks(lesson)[exercise.name]
                row = {
                    "student": student.name,
                    "lesson": lesson.name,
                    "exercise": exercise.name,
                    "status": mark.status,
                    "message": mark.message,
                    "cause": mark.cause and mark.cause.code,
                    "part": mark.part,
                    "line": mark.line,
                    "counts": exercise in sheet.counted.get(lesson, ()),
                    "flagged": bool(marked and exercise.name in marked.flagged),
                    "file": file and file.shown,
                    "notes": student.notes,
                }
                yield json.dumps(row)


def _no_formula(text: str) -> str:
    """The text with a quote before any sign that a spreadsheet would run as a formula."""
    return re.sub(r"(^|;)(?=[\s\"]*[-+=@＋－＝＠])", r"\1'", as_plain_text(text))


def _spreadsheet(sheet: _Sheet) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    names = [lesson.name for lesson in sheet.counted]
    names += [exercise.name for lesson in sheet.counted for exercise in lesson.exercises]
    writer.writerow(["student", "passed", "out of", *map(_no_formula, names), "extra", "notes"])
    for student in sheet.students:
        scores, extra = sheet.scores(student), sheet.extra(student)
        statuses = [mark.status for x in sheet.counted for mark in student.marks(x).values()]
        name, notes = _no_formula(student.name), _no_formula(" ".join(student.notes))
        writer.writerow([name, sum(scores), sheet.total, *scores, *statuses, extra, notes])
    # Excel takes a file for UTF-8 only if it starts with the byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _feedback(student: Student, sheet: _Sheet) -> Iterator[str]:
    yield f"Feedback for {student.name}"
    yield from (f"Note: {note}" for note in student.notes)
    for lesson, counted in sheet.counted.items():
        yield from ("", f"{lesson.title}: {student.passed(lesson, counted)} of {len(counted)}")
        for exercise in lesson.exercises:
            mark = student.marks(lesson)[exercise.name]
            apart = ", and not in the total" * (exercise not in counted)
            yield from ("", f"  {exercise.title} ({mark.status}{apart})")
            yield from textwrap.indent(mark.message, "    ").splitlines()


def _write_feedback(sheet: _Sheet, folder: Path) -> None:
    taken = set()
    for student in sheet.students:
        name = re.sub(r'[<>:"/\\|?*]', "_", as_plain_text(student.name))[-60:].lstrip(".")
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        text = "\n".join(map(as_plain_text, _feedback(student, sheet))) + "\n"
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")


def _tell(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"Marked {done} of {total}", end="\r" if done < total else "\n", file=sys.stderr)
    elif done and done * 10 // total > (done - 1) * 10 // total:
        print(f"Marked {done} of {total}", file=sys.stderr)


def mark(
    course: Course,
    paths: list[Path],
    spreadsheet: Path | None,
    feedback: Path | None,
    as_json: bool,
    jobs: int | None,
    only: list[str] | None = None,
    pattern: str | None = None,
) -> None:
    """`hanoilib mark`. `only` names what was set, and `pattern` finds a student in a path."""
    if spreadsheet and (
        spreadsheet.is_dir()
        or spreadsheet.suffix in (".ipynb", ".zip")
        or not spreadsheet.parent.is_dir()
    ):
        raise ValueError(
            f"--csv needs a name such as marks.csv in a folder that exists: {spreadsheet}"
        )
    if feedback and any(path.resolve().is_relative_to(feedback.resolve()) for path in paths):
        raise ValueError("--feedback needs a folder of its own, apart from the students' files.")
    if jobs is not None and jobs < 1:
        raise ValueError("--jobs must be 1 or more.")
    chosen = _chosen(course, only or [])
    # A fault in a teacher's own notebook is told at once, and is no student's.
    if not course.is_published and not sum(len(lesson.schemes) for lesson in course.lessons):
        raise ValueError(f"No code cell in {course.only or course.folder} is tagged exercise.")
    with scratch_folder() as scratch:
        ours = tuple(filter(None, (spreadsheet, feedback)))
        students, notes = students_in(course, paths, scratch, pattern, ours)
        if feedback:
            feedback.mkdir(parents=True, exist_ok=True)
        print("The notebooks' code runs with your own rights: this is no sandbox.", file=sys.stderr)
        mark_all(course, students, jobs or cores(), _tell)
    lessons = [x for x in course.lessons if x in chosen or any(x in s.marked for s in students)]
    if not any(student.marked for student in students):
        first = next(student.notes[-1] for student in students if student.notes)
        advice = "Is --course the one that was handed out?"
        if course.is_published:
            advice = "For a course of your own, name it with --course."
        raise ValueError(f"No lesson of this course was found. {as_plain_text(first)} {advice}")
    if unset := " ".join(lesson.label for lesson in lessons if chosen and lesson not in chosen):
        notes.append(f"These lessons were handed in, but are not in --lessons: {unset}.")
    sheet = _Sheet(students, chosen or _set_for(students, lessons, notes))
    try:
        if feedback:
            _write_feedback(sheet, feedback)
        if spreadsheet:
            spreadsheet.write_bytes(_spreadsheet(sheet))
    finally:
        # The marks are shown even if a file cannot be written, as when Excel has it open.
        told = [f"Note: {note}" for note in notes]
        if as_json:
            print(*_objects(sheet, lessons), sep="\n")
        elif len(students) == 1 and not chosen:
            told = [*Progress(course, students[0]).lines(), *told]
        else:
            told = [*_table(sheet), *told, *_mistakes(sheet)]
        for line in told:
            print(as_plain_text(line), file=sys.stderr if as_json else sys.stdout)
