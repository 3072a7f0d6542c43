"""Notebook files, and a course as its own notebooks give it: its lessons and their exercises."""

import json
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from hanoilib.wording import brief
from hanoitutor.judge.sources import heading_of
from hanoitutor.report import Finding

BACKUP = ".before-update"
MAX_MEGABYTES = 100


def visible(path: Path) -> bool:
    """Whether a file counts: not a checkpoint, nor what a Mac adds to a zip file."""
    return not path.name.startswith((".", "__MACOSX"))


def notebooks_in(folder: Path, deep: bool = False) -> list[Path]:
    found = []
    for path in filter(visible, sorted(folder.iterdir()) if folder.is_dir() else []):
        if path.is_file() and path.suffix.lower() == ".ipynb" and BACKUP not in path.name:
            found.append(path)
        elif deep and not path.is_symlink():
            found += notebooks_in(path, deep)
    return found


def read_notebook(path: Path) -> Any:
    """The notebook as saved, with its ids unrepaired. A ValueError says why there is none."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise OSError(0, f"It is larger than {MAX_MEGABYTES} MB")
        saved = json.loads(path.read_bytes())
        for part in (saved, *saved["cells"]):
            part.setdefault("metadata", {})
        notebook = nbformat.v4.to_notebook(saved)
        for cell in notebook.cells:
            if not isinstance(cell.source, str) or not isinstance(cell.cell_type, str):
                raise TypeError("a cell has no text or no type")
    except OSError as error:
        raise ValueError(f"The file cannot be read. {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"The file is damaged, or is not a notebook ({error}).") from None
    return notebook


def as_bytes(notebook: Any) -> bytes:
    return f"{nbformat.v4.writes(notebook)}\n".encode(errors="backslashreplace")


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that, cut short at any moment, the old one or the new one is left."""
    part = path.with_name(f".{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, part)
        part.replace(path)
    finally:
        if part.exists():
            part.chmod(0o600)  # Windows removes no read-only file.
            part.unlink()


_CHECK_LINE = re.compile(r'^check_exercise\("([\w.]+)", (.+)\)\s*\Z', re.M)


def tagged(cell: Any, tag: str) -> bool:
    return tag in (cell.metadata.get("tags") or ())


def problem_of(source: str) -> str | None:
    """The problem's number or name in a cell's `%%judge` line."""
    heading = heading_of(source)
    return " ".join(heading.words[:1]) if heading else None


class Exercise(NamedTuple):
    """An exercise's cell. `answer` is what its check line is given, or the name of a problem."""

    name: str
    title: str
    cell_id: str
    answer: str
    optional: bool

    @property
    def judged(self) -> bool:
        return self.name.startswith("judge.")

    @property
    def variables(self) -> frozenset[str]:
        return frozenset(() if self.judged else re.findall(r"\b[^\W\d]\w*", self.answer))


class Lesson:
    def __init__(self, course: "Course", path: Path) -> None:
        self.course, self.path = course, path
        self.file = path.relative_to(course.folder).as_posix()
        self.name = self.file.removesuffix(".ipynb")
        self.track = self.file.rpartition("/")[0]
        self.label = course.tracks.get(self.track, "") + path.name.partition("_")[0]

    @cached_property
    def notebook(self) -> Any:
        notebook = nbformat.v4.reads(self.path.read_text(encoding="utf-8"))
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        return notebook

    @cached_property
    def versions(self) -> list[list[Any]]:
        """Today's cells, then those of each release, for copies that carry no stamp."""
        earlier = [release[self.file] for release in self.course.releases if self.file in release]
        return [self.notebook.cells, *nbformat.from_dict(earlier)]

    @cached_property
    def title(self) -> str:
        text = "\n".join(c.source for c in self.notebook.cells if c.cell_type == "markdown")
        return str(re.findall(r"^# (.+)", text, re.M)[0])

    @cached_property
    def exercises(self) -> list[Exercise]:
        found, title = [], ""
        for cell in self.notebook.cells:
            if cell.cell_type == "markdown":
                title = [title, *re.findall(r"^#+ (.+)", cell.source, re.M)][-1].replace("`", "")
            elif tagged(cell, "exercise"):
                optional = tagged(cell, "optional")
                if problem := problem_of(cell.source):
                    found.append(Exercise(f"judge.{problem}", title, cell.id, problem, optional))
                elif line := _CHECK_LINE.search(cell.source):
                    found.append(Exercise(line[1], title, cell.id, line[2], optional))
        return found

    @property
    def required(self) -> list[Exercise]:
        """The exercises that count in a total."""
        return [exercise for exercise in self.exercises if not exercise.optional]


@dataclass(eq=False)
class Course:
    """Numbered notebooks in a `folder`, and in `tracks`: inner folders, each with its letter.

    `check(name, answer)` judges an exercise. `released` holds the cells of earlier editions.
    `stages` gives the order of study: each stage's title, and the labels of its lessons.
    """

    folder: Path
    tracks: dict[str, str]
    edition: int
    released: Path
    check: Callable[[str, Any], Finding]
    stages: dict[str, str]

    @cached_property
    def lessons(self) -> list[Lesson]:
        folders = (self.folder / track for track in ("", *self.tracks))
        paths = [path for folder in folders for path in sorted(folder.glob("[0-9]*_*.ipynb"))]
        if not paths:
            raise ValueError(
                "This copy of hanoilib carries no notebooks. Install it from the repository."
            )
        return [Lesson(self, path) for path in paths]

    def stage(self, title: str) -> list[Lesson]:
        return [lesson for label in self.stages[title].split() for lesson in self.named([label])]

    @cached_property
    def releases(self) -> list[Any]:
        return [json.loads(file.read_bytes()) for file in sorted(self.released.glob("*.json"))]

    def files_in(self, folder: Path) -> list[Path]:
        """The notebooks in a learner's folder, and in its tracks."""
        return [file for track in ("", *self.tracks) for file in notebooks_in(folder / track)]

    def named(self, words: list[str]) -> list[Lesson]:
        """The lessons for words that are each a label such as 02, a file's name, or a track."""
        chosen = set()
        for word in " ".join(words).replace(",", " ").split():
            short = Path(word).stem.casefold().zfill(2)
            named = {x for x in self.lessons if short in (x.label.casefold(), x.path.stem, x.track)}
            if not named:
                labels = " ".join(lesson.label for lesson in self.lessons)
                raise ValueError(f"There is no lesson {brief(word)}. The lessons are {labels}.")
            chosen |= named
        return [lesson for lesson in self.lessons if lesson in chosen]
