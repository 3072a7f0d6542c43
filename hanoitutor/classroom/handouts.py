"""Writing fresh copies of the lessons into a folder, which keeps its kind."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from difflib import get_close_matches
from pathlib import Path

from hanoitutor.classroom.blanks import Blank, cells_below, is_check
from hanoitutor.classroom.files import (
    as_bytes,
    named_files,
    read_notebook,
    tagged,
    tags_of,
    write_whole,
)
from hanoitutor.classroom.forms import Form, fresh_copy, in_form
from hanoitutor.classroom.lessons import Course, Lesson
from hanoitutor.classroom.marking import mark_copy
from hanoitutor.classroom.recognising import Copy, copies_in, stamped_name
from hanoitutor.classroom.statements import statements

_HELD = "solution", "hidden"


def _is_free(path: Path) -> bool:
    return not (path.exists() or path.is_symlink())


def _write_all(folder: Path, contents: dict[Path, bytes]) -> None:
    """Write all these new files or none."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    with ExitStack() as undo:
        for path, data in contents.items():
            for parent in reversed([parent for parent in path.parents if not parent.exists()]):
                parent.mkdir()
                undo.callback(parent.rmdir)
            undo.callback(path.unlink, missing_ok=True)
            write_whole(path, data)
        undo.pop_all()


def files_of(lesson: Lesson, form: Form) -> dict[str, Path]:
    """The files that go beside a copy of this form."""
    hidden = [cell for cell in lesson.notebook.cells if tagged(cell, "hidden")]
    return named_files(in_form(lesson.notebook.cells, form), lesson.path.parent, hidden)


def _copies(folder: Path, lessons: list[Lesson], form: Form) -> dict[Path, bytes]:
    """The contents of each lesson's copy, and of the files beside it that the copy names."""
    contents = {}
    for lesson in lessons:
        notebook, home = fresh_copy(lesson, form), (folder / lesson.file).parent
        beside = files_of(lesson, form)
        contents[folder / lesson.file] = as_bytes(notebook)
        contents |= {
            home / n: file.read_bytes() for n, file in beside.items() if _is_free(home / n)
        }
    return contents


def _missing(folder: Path, wanted: list[Lesson]) -> list[Lesson]:
    return [lesson for lesson in wanted if _is_free(folder / lesson.file)]


def _forms_in(course: Course, folder: Path) -> set[Form]:
    return {copy.form for copy in copies_in(course, folder)[0]}


def is_handout(course: Course, folder: Path) -> bool:
    """Whether the folder was exported from another course, or is not the whole plain course."""
    if forms := _forms_in(course, folder):
        return bool(forms - {Form(), Form(notes=True)})
    for path in course.files_in(folder):
        with suppress(ValueError):
            if stamped_name(read_notebook(path)):
                return True
    return False


def copy_missing(course: Course, folder: Path) -> list[str]:
    """Give a learner the lessons that they lack. What a handout lacks was held back."""
    missing = _missing(folder, course.lessons)
    if not missing or is_handout(course, folder):
        return []
    _write_all(folder, _copies(folder, missing, Form()))
    return [lesson.file for lesson in missing]


def faults_in(lesson: Lesson) -> Iterator[str]:
    """A sentence on each exercise whose solution fails its checks, or whose blank passes them."""
    cells = lesson.notebook.cells
    for cell in cells[: next((k for k, c in enumerate(cells) if tagged(c, "exercise")), None)]:
        if cell.cell_type == "code" and tagged(cell, "hidden"):
            yield f"{lesson.path}: a cell tagged hidden has no cell tagged exercise above it."
    tags = {tag for cell in cells for tag in tags_of(cell)}
    for tag in sorted(tags - set(_HELD)):
        for meant in get_close_matches(tag, _HELD, cutoff=0.7):
            yield f"{lesson.path}: a cell tagged {tag} would be handed out. Do you mean {meant}?"
    blanks = {x.cell_id: schemes[0][0].source for x, schemes in lesson.schemes.items()}
    for form in Form("fill"), Form("drop"):
        notebook = fresh_copy(lesson, form)
        tried = {
            cell.id for cell in notebook.cells if blanks.get(cell.id, cell.source) != cell.source
        }
        for cell in notebook.cells:
            if cell.id in blanks and form.solutions == "drop":
                cell.source += "\n# Tried as it is."
        marks = mark_copy(Copy(lesson.path, notebook, lesson), threading.Event()).marks
        for exercise in lesson.exercises:
            mark, name = marks[exercise.name], f"{lesson.path}, {exercise.title}"
            if form.solutions == "drop" and mark.ok:
                yield f"{name}: the exercise passes its checks as it is handed out."
            elif exercise.cell_id in tried and not mark.ok:
                yield f"{name}: the solution fails its checks.\n{mark.message}"
                if any("random" in code for code in lesson.schemes[exercise][0][1].imports):
                    yield "The checks make their data anew. Does random data have a seed?"


def notes_on(lesson: Lesson) -> Iterator[str]:
    """A sentence on each exercise that a teacher may expect more of than marking does."""
    cells = lesson.notebook.cells
    for exercise, ((cell, scheme), *_) in lesson.schemes.items():
        name, index = f"{lesson.path}, {exercise.title}", cells.index(cell)
        if Blank(cells, index).solved() is None:
            yield f"{name}: it has no solution cell, so its checks are untried."
        below = cells_below(cells, index)
        plain = (c for c in below if c.cell_type == "code" and not tags_of(c) & {*_HELD})
        parts = (part for c in plain for part in statements(c.source))
        if any(is_check(part) and part.needs & scheme.variables for part in parts):
            yield f"{name}: a cell below it has a check but no tag, so that check does not count."


def export(
    course: Course,
    folder: Path,
    colab: bool = False,
    solutions: str | None = None,
    only: list[str] | None = None,
    notes: bool = False,
    html: bool = False,
) -> list[str]:
    """Write the course into a new folder, or add to one in the form that it has. Gives the files.

    A teacher's own course is tried first, and its solutions are left out unless asked for.
    """
    wanted, own = course.named(only) if only else course.lessons, not course.is_published
    if (
        own
        and not course.only
        and course.folder.resolve() in (place := folder.resolve(), *place.parents)
    ):
        raise ValueError(f"{folder} is inside the course's folder. Name a folder apart from it.")
    missing = _missing(folder, wanted)
    if not (only or html) and (taken := [lesson for lesson in wanted if lesson not in missing]):
        raise ValueError(
            f"{folder / taken[0].file} exists already, and export never overwrites. "
            "Name a new folder, or add to this one with --lessons."
        )
    forms = _forms_in(course, folder)
    if html and not only and any(form.selected for form in forms):
        wanted, missing = [lesson for lesson in wanted if lesson not in missing], []
    # In a mixed folder, the form that gives away least.
    usual = Form("drop" if own else "keep")
    has = min(forms, key=lambda form: (form.solutions != "drop", form), default=usual)
    form = Form(solutions or has.solutions, colab or has.colab, bool(only), notes or has.notes)
    if forms and form._replace(selected=has.selected) != has:
        flags = f"--solutions {has.solutions} and {'with' if has.colab else 'without'} --colab"
        flags += f", {'with' if has.notes else 'without'} --notes"
        raise ValueError(
            f"The lessons in {folder} were written with {flags}. "
            "A folder keeps its kind, so name a new folder."
        )
    for note in (note for lesson in missing if own for note in notes_on(lesson)):
        print(note)
    if own and (faults := [fault for lesson in missing for fault in faults_in(lesson)]):
        raise ValueError("\n".join([*faults, "Nothing was exported."]))
    contents = _copies(folder, missing, form)
    if html:
        from hanoitutor.classroom.pages import add_pages

        plain = _copies(Path(), wanted, form._replace(colab=False))
        add_pages(contents, course, wanted, folder, plain)
    _write_all(folder, {path: data for path, data in contents.items() if _is_free(path)})
    for path, data in contents.items():
        if path.name == "index.html":  # The list of pages grows with the folder.
            write_whole(path, data)
    return [path.relative_to(folder).as_posix() for path in contents]
