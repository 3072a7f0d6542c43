"""Writing fresh copies of the lessons into a folder, which keeps its kind."""

from contextlib import ExitStack
from pathlib import Path

from hanoitutor.classroom.forms import Form, fresh_copy
from hanoitutor.classroom.lessons import Course, Lesson, as_bytes, write_whole
from hanoitutor.classroom.recognising import copies_in


def _write_all(folder: Path, wanted: list[Lesson], form: Form) -> list[str]:
    """Write all these lessons or none, and give their names."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    contents = {folder / lesson.file: as_bytes(fresh_copy(lesson, form)) for lesson in wanted}
    with ExitStack() as undo:
        for path, data in contents.items():
            for parent in reversed([parent for parent in path.parents if not parent.exists()]):
                parent.mkdir()
                undo.callback(parent.rmdir)
            undo.callback(path.unlink, missing_ok=True)
            write_whole(path, data)
        undo.pop_all()
    return [lesson.file for lesson in wanted]


def _missing(folder: Path, wanted: list[Lesson]) -> list[Lesson]:
    paths = {lesson: folder / lesson.file for lesson in wanted}
    return [lesson for lesson, path in paths.items() if not (path.exists() or path.is_symlink())]


def _forms_in(course: Course, folder: Path) -> set[Form]:
    return {copy.form for copy in copies_in(course, folder)[0]}


def is_handout(course: Course, folder: Path) -> bool:
    """Whether the folder was exported in some form other than the whole plain course."""
    return bool(_forms_in(course, folder) - {Form(), Form(notes=True)})


def copy_missing(course: Course, folder: Path) -> list[str]:
    """Give a learner the lessons that they lack. What a handout lacks was held back."""
    missing = _missing(folder, course.lessons)
    return _write_all(folder, missing, Form()) if missing and not is_handout(course, folder) else []


def export(
    course: Course,
    folder: Path,
    colab: bool = False,
    solutions: str | None = None,
    only: list[str] | None = None,
    notes: bool = False,
) -> list[str]:
    """Write the course into a new folder, or add some lessons in the form that a folder has."""
    wanted = course.named(only) if only else course.lessons
    missing = _missing(folder, wanted)
    if not only and (taken := [lesson for lesson in wanted if lesson not in missing]):
        raise ValueError(
            f"{folder / taken[0].file} exists already, and export never overwrites. "
            "Name a new folder, or add to this one with --lessons."
        )
    forms = _forms_in(course, folder)
    # In a mixed folder, the form that gives away least.
    has = min(forms, key=lambda form: (form.solutions != "drop", form), default=Form())
    form = Form(solutions or has.solutions, colab or has.colab, bool(only), notes or has.notes)
    if forms and form._replace(selected=has.selected) != has:
        flags = f"--solutions {has.solutions} and {'with' if has.colab else 'without'} --colab"
        flags += f", {'with' if has.notes else 'without'} --notes"
        raise ValueError(
            f"The lessons in {folder} were written with {flags}. "
            "A folder keeps its kind, so name a new folder."
        )
    return _write_all(folder, missing, form)
