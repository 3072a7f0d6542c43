"""A class's students, and the marks of them all."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path

from hanoitutor.classroom.downloads import File
from hanoitutor.classroom.files import read_notebook
from hanoitutor.classroom.lessons import Course, Exercise, Lesson
from hanoitutor.classroom.marking import Marked, mark_copy
from hanoitutor.classroom.recognising import Copy, lessons_of
from hanoitutor.report import Finding


@dataclass
class Student:
    name: str
    files: list[File] = field(default_factory=list)
    marked: dict[Lesson, tuple[File, Marked]] = field(default_factory=dict)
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

    def passed(self, lesson: Lesson, exercises: list[Exercise]) -> int:
        return self.marked[lesson][1].passed(exercises) if lesson in self.marked else 0


def is_notebook(path: Path) -> bool:
    """Whether it is meant as one. Drive and browsers add to a name, so its start may tell."""
    if path.suffix.lower() == ".ipynb":
        return True
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError:
        return False
    return start.lstrip().startswith(b"{") and (b'"cells"' in start or b'"nbformat"' in start)


def _mark_file(course: Course, file: File, cancelled: threading.Event) -> dict[Lesson, Marked]:
    """The marks of each lesson in a file. Whatever goes wrong is raised as a ValueError."""
    assert file.path
    try:
        notebook = read_notebook(file.path)
        copies = [Copy(file.path, notebook, lesson) for lesson in lessons_of(course, notebook)]
        return {copy.lesson: mark_copy(copy, cancelled) for copy in copies}
    except Exception as error:
        raise ValueError(error if isinstance(error, ValueError) else repr(error)) from None


def _enter(student: Student, results: dict[File, dict[Lesson, Marked] | str]) -> None:
    copies: dict[Lesson, dict[File, Marked]] = {}
    others = [f.parts[-1] for f in student.files if f.path and f not in results]
    for file in student.files:
        result = results.get(file, file.trouble)
        if isinstance(result, str):
            notes, student.unreadable = [result] * bool(result), student.unreadable or bool(result)
        else:
            notes = [note for marked in result.values() for note in marked.notes]
            notes += ["It is not a lesson of this course."] * (not result)
            for lesson, marked in result.items():
                copies.setdefault(lesson, {})[file] = marked
        student.notes += [f"{file.parts[-1]}: {note}" for note in notes]
    for lesson, found in copies.items():
        scores = {
            f: (m.passed(lesson.required), m.passed(lesson.exercises)) for f, m in found.items()
        }
        student.marked[lesson] = max(found.items(), key=lambda copy: scores[copy[0]])
        if len(found) > 1:
            listed = ", ".join(
                f"{file.shown} ({score[0]} passed)" for file, score in scores.items()
            )
            student.notes.append(
                f"There is more than one copy of lesson {lesson.label}: {listed}. The first with "
                "the most passed is counted. If they are not one student's, use --pattern."
            )
    if others:
        student.notes.append(f"Not marked, since only notebooks are: {', '.join(others)}.")
    elif not any(file.path or file.trouble for file in student.files):
        student.notes.append("The folder holds no notebook.")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mark_all(
    course: Course, students: list[Student], jobs: int, tell: Callable[[int, int], object]
) -> None:
    """Enter each student's marks, `jobs` files at a time. `tell(done, total)` follows the work."""
    files = {
        f: None for student in students for f in student.files if f.path and is_notebook(f.path)
    }
    results: dict[File, dict[Lesson, Marked] | str] = {}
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
