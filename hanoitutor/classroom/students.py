"""Who handed in which notebooks, and the marks of them all."""

import os
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from hanoitutor.classroom.lessons import Course, Lesson, notebooks_in, read_notebook, visible
from hanoitutor.classroom.marking import Marked, mark_copy
from hanoitutor.classroom.recognising import Copy, lesson_of
from hanoitutor.report import Finding


@dataclass
class Student:
    name: str
    files: list[Path] = field(default_factory=list)
    marked: dict[Lesson, tuple[Path, Marked]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unreadable: bool = False

    def marks(self, lesson: Lesson) -> dict[str, Finding]:
        """The mark of each exercise, by its name."""
        if lesson in self.marked:
            return self.marked[lesson][1].marks
        facts = (
            "No copy of this lesson was found"
            + ", and a file could not be marked" * self.unreadable
        )
        mark = Finding(False, f"{facts}.", attempted=False, judged=not self.unreadable)
        return {exercise.name: mark for exercise in lesson.exercises}

    def passed(self, lesson: Lesson, optional: bool = False) -> int:
        """How many of the lesson's required exercises are passed, or else of its optional ones."""
        counted = [exercise for exercise in lesson.exercises if exercise.optional == optional]
        return self.marked[lesson][1].passed(counted) if lesson in self.marked else 0


def _name_in(course: Course, file: Path) -> str:
    """A file's name without the lesson's, and without what a browser or Jupyter adds to a copy."""
    lessons = "|".join(re.escape(lesson.path.stem) for lesson in course.lessons)
    added = r"^Copy[ _]of[ _]|\(\d+\)|-Copy\d+|(\.ipynb)?의[ _]사본"
    return re.sub(f"{lessons}|{added}", "", _composed(file.stem), flags=re.I).strip(" _-.")


def _composed(name: str) -> str:
    """The name with whole Hangul syllables, which a Mac spells letter by letter."""
    return unicodedata.normalize("NFC", name)


def _lesson_in(course: Course, file: Path) -> Lesson | None:
    try:
        return lesson_of(course, read_notebook(file))
    except ValueError:
        return None


def _owners(
    course: Course, paths: list[Path], ignored: Path | None
) -> Iterator[tuple[str, list[Path]]]:
    lesson_in = cache(partial(_lesson_in, course))
    name_in = partial(_name_in, course)
    folders = {path: (path if path.is_dir() else path.parent).resolve() for path in paths}
    names = Counter(folder.name for folder in set(folders.values()))
    for path, folder in folders.items():
        if not path.exists():
            raise ValueError(f"There is no file or folder {path}.")
        if not path.is_dir() and path.suffix.lower() != ".ipynb":
            raise ValueError(f"{path} is not a notebook or a folder. Unpack a zip file first.")
        own = folder.name if names[folder.name] == 1 else str(folder)
        if not path.is_dir():
            yield name_in(path) or own, [path]
            continue
        files = course.files_in(path)
        # One learner's folder is mostly different lessons, under the names that the course gave.
        lessons = {lesson_in(file) for file in files if len(paths) > 1 or not name_in(file)}
        alone = 2 * len(lessons - {None}) > len([file for file in files if lesson_in(file)])
        yield from [(own, files)] if alone else [(name_in(f) or f.stem, [f]) for f in files]
        for inner in filter(visible, sorted(path.iterdir())):
            if inner.is_dir() and inner.name not in course.tracks:
                found = notebooks_in(inner, deep=True)
                if found or not (alone or inner.resolve() == ignored):
                    yield inner.name, found


def students_in(course: Course, paths: list[Path], ignored: Path | None = None) -> list[Student]:
    students: dict[str, Student] = {}
    for name, files in _owners(course, paths, ignored and ignored.resolve()):
        student = students.setdefault(_composed(name), Student(_composed(name)))
        student.files += [file for file in files if file not in student.files]
    if not any(student.files for student in students.values()):
        raise ValueError(f"There is no notebook in {paths[0]}.")
    return [students[name] for name in sorted(students)]


def _mark_file(
    course: Course, file: Path, cancelled: threading.Event
) -> tuple[Lesson | None, Marked]:
    """A file's lesson and marks. Whatever goes wrong is raised as a ValueError."""
    try:
        notebook = read_notebook(file)
        lesson = lesson_of(course, notebook)
        if lesson is None:
            return None, Marked({}, ["It is not a lesson of this course."])
        return lesson, mark_copy(Copy(file, notebook, lesson), cancelled)
    except Exception as error:
        raise ValueError(error if isinstance(error, ValueError) else repr(error)) from None


def _enter(student: Student, results: dict[Path, tuple[Lesson | None, Marked] | str]) -> None:
    copies: dict[Lesson, list[tuple[Path, Marked]]] = {}
    for file in student.files:
        result = results[file]
        if isinstance(result, str):
            student.unreadable, result = True, (None, Marked({}, [result]))
        lesson, marked = result
        student.notes += [f"{_composed(file.name)}: {note}" for note in marked.notes]
        if lesson:
            copies.setdefault(lesson, []).append((file, marked))
    for lesson, found in copies.items():
        scored = {
            file: (marked.passed(lesson.required), marked.passed(lesson.exercises))
            for file, marked in found
        }
        student.marked[lesson] = max(found, key=lambda copy: scored[copy[0]])
        if len(found) > 1:
            scores = ", ".join(f"{file} ({score[0]} passed)" for file, score in scored.items())
            student.notes.append(
                f"There is more than one copy of lesson {lesson.label}: {_composed(scores)}. "
                "The first with the most passed is counted."
            )
    if not student.files:
        student.notes.append("The folder holds no notebook.")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mark_all(
    course: Course, students: list[Student], jobs: int, tell: Callable[[int, int], object]
) -> None:
    """Enter each student's marks, `jobs` files at a time. `tell(done, total)` follows the work."""
    files = dict.fromkeys(file for student in students for file in student.files)
    results: dict[Path, tuple[Lesson | None, Marked] | str] = {}
    _ = course.lessons  # Read before the threads start, so that all share the same lessons.
    cancelled, pool = threading.Event(), ThreadPoolExecutor(jobs)
    try:
        tasks = {pool.submit(_mark_file, course, file, cancelled): file for file in files}
        tell(0, len(files))
        for task in as_completed(tasks):
            results[tasks[task]] = str(task.exception()) if task.exception() else task.result()
            tell(len(results), len(files))
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    for student in students:
        _enter(student, results)
