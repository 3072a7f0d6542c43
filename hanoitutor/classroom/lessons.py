"""A course as its own notebooks give it: its lessons and their exercises."""

import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from hanoilib.wording import brief
from hanoitutor.classroom.files import (
    named_files,
    notebooks_in,
    problem_of,
    read_notebook,
    tagged,
    visible,
)
from hanoitutor.classroom.schemes import Scheme, scheme_of

_NAMED_CHECK = re.compile(r"""^check_exercise\("([\w.]+)", """, re.M)
_FOLDED = "<details><summary>Solution</summary>\n\n```python\n{}\n```\n\n</details>"


class Exercise(NamedTuple):
    name: str
    title: str
    cell_id: str
    optional: bool
    # The index of the cell with its heading, or else of the first below the exercise before it.
    start: int


def _give_ids(cells: list[Any]) -> None:
    """Where an editor wrote no id, or one twice, make one that stays the same from run to run."""
    used: Counter[str] = Counter()
    for cell in cells:
        text = "" if tagged(cell, "exercise") else cell.source
        made = hashlib.sha256(ascii(text).encode()).hexdigest()[:8]
        name = re.sub(r"[^A-Za-z0-9_-]", "", str(cell.get("id") or cell.metadata.get("id") or made))
        used[name] += 1
        cell.id = name if used[name] == 1 else f"{name}-{used[name]}"


class Lesson:
    def __init__(self, course: "Course", path: Path) -> None:
        self.course, self.path = course, path
        self.file = path.relative_to(course.folder).as_posix()
        self.name = self.file.rpartition(".")[0]
        self.track = self.file.rpartition("/")[0]
        number = re.match(r"\d+(?=_)", path.name)
        self.label = course.tracks.get(self.track, "") + (number[0] if number else path.stem)

    @cached_property
    def notebook(self) -> Any:
        """The lesson with no outputs, and with each solution as folded text."""
        try:
            notebook = read_notebook(self.path)
        except ValueError as error:
            raise ValueError(f"{self.path}: {error}") from None
        notebook.metadata.pop("widgets", None)
        notebook.nbformat, notebook.nbformat_minor = 4, 5
        _give_ids(notebook.cells)
        for cell in notebook.cells:
            cell.source = cell.source.replace("\r\n", "\n")
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            if cell.cell_type == "code" and tagged(cell, "solution"):
                if tagged(cell, "exercise"):
                    raise ValueError(
                        f"{self.path}: a cell is tagged both exercise and solution. "
                        "Put the solution in a cell of its own, below the exercise."
                    )
                cell.cell_type, cell.source = "markdown", _FOLDED.format(cell.source.strip("\n"))
                del cell["outputs"], cell["execution_count"]
        return notebook

    @cached_property
    def versions(self) -> list[list[Any]]:
        """Today's cells, then those of each release, for copies that carry no stamp."""
        earlier = [release[self.file] for release in self.course.releases if self.file in release]
        return [self.notebook.cells, *nbformat.from_dict(earlier)]

    @cached_property
    def title(self) -> str:
        text = "\n".join(c.source for c in self.notebook.cells if c.cell_type == "markdown")
        return str([*re.findall(r"^# (.+)", text, re.M), self.path.stem][0])

    @cached_property
    def exercises(self) -> list[Exercise]:
        found: list[Exercise] = []
        title, start, used = "Exercise", 0, Counter[str]()
        for index, cell in enumerate(self.notebook.cells):
            if cell.cell_type == "markdown" and not tagged(cell, "solution"):
                prose = re.sub(r"(?ms)^```.*?^```", "", cell.source)
                for heading in re.findall(r"^#+ (.+)", prose, re.M):
                    title, start = heading.replace("`", "").strip(), index
            elif cell.cell_type == "code" and tagged(cell, "exercise"):
                line = _NAMED_CHECK.search(cell.source)
                name = line[1] if line else f"{self.name}: {title}"
                if (problem := problem_of(cell.source)) and self.course.is_published:
                    name = f"judge.{problem}"
                used.update([name, title])
                name, own = (x + f" ({used[x]})" * (used[x] > 1) for x in (name, title))
                found.append(Exercise(name, own, cell.id, tagged(cell, "optional"), start))
                start = index + 1
        return found

    @property
    def required(self) -> list[Exercise]:
        """The exercises that count in a total."""
        return [exercise for exercise in self.exercises if not exercise.optional]

    @cached_property
    def schemes(self) -> dict[Exercise, list[tuple[Any, Scheme]]]:
        """Each exercise's cell and scheme: today's, and then any other that a release had."""
        found: dict[Exercise, list[tuple[Any, Scheme]]] = {x: [] for x in self.exercises}
        for cells in self.versions:
            places = {cell.id: place for place, cell in enumerate(cells)}
            for exercise, known in found.items():
                if (place := places.get(exercise.cell_id)) is not None:
                    scheme = scheme_of(cells, place, self.path.parent)
                    if not known or scheme.shown != known[0][1].shown:
                        known.append((cells[place], scheme))
        for exercise, ((_, scheme), *_) in found.items():
            if not scheme.variables:
                raise ValueError(
                    f"{self.path}, {exercise.title}: no check looks at an answer. Leave ... where "
                    "the answer goes, end the cell with a check such as check_function or assert, "
                    "and put the answer in a cell tagged solution. An answer is a variable, a "
                    "function or a class. For a file or a plot, ask for a function."
                )
        return found

    @cached_property
    def files(self) -> dict[str, Path]:
        """The files beside the lesson that its cells use."""
        return named_files(self.notebook.cells, self.path.parent)


@dataclass(eq=False)
class Course:
    """The notebooks in a `folder`, and in `tracks`: inner folders, each with its label's start.

    `released` holds the cells of earlier editions. `stages` gives the order of study: each
    stage's title, and the labels of its lessons.
    """

    folder: Path
    tracks: dict[str, str]
    edition: int = 1
    released: Path | None = None
    stages: dict[str, str] = field(default_factory=dict)
    # If so, its own tests try its solutions, and they are no secret.
    is_published: bool = False
    # The one notebook to take, if not all.
    only: Path | None = None

    @classmethod
    def at(cls, source: Path) -> "Course":
        """A teacher's own course: a notebook, or those in a folder and in its inner folders."""
        if source.is_file():
            return cls(source.parent, {}, only=source)
        inner = [path for path in sorted(source.glob("*")) if visible(path) and notebooks_in(path)]
        if not (inner or notebooks_in(source)):
            raise ValueError(f"There is no notebook at {source}, which --course names.")
        return cls(source, {path.name: f"{path.name}/" for path in inner})

    @cached_property
    def lessons(self) -> list[Lesson]:
        paths = [self.only] if self.only else self.files_in(self.folder)
        if not paths:
            raise ValueError(
                "This copy of hanoilib carries no notebooks. Install it from the repository."
            )
        lessons = [Lesson(self, path) for path in paths]
        labels = Counter(lesson.label for lesson in lessons)
        for lesson in lessons:
            lesson.label = lesson.label if labels[lesson.label] == 1 else lesson.name
        return lessons

    @cached_property
    def order(self) -> dict[str, list[Lesson]]:
        """The lessons of each stage."""
        stages = self.stages.items()
        order = {title: [self.named([x])[0] for x in labels.split()] for title, labels in stages}
        return order or {"All lessons": self.lessons}

    @cached_property
    def releases(self) -> list[Any]:
        files = sorted(self.released.glob("*.json")) if self.released else []
        return [json.loads(file.read_bytes()) for file in files]

    def files_in(self, folder: Path) -> list[Path]:
        """The notebooks in a learner's folder, and in its tracks."""
        return [file for track in ("", *self.tracks) for file in notebooks_in(folder / track)]

    def _called(self, word: str) -> set[Lesson]:
        short = Path(word.removesuffix(".ipynb")).name.casefold()
        return {
            lesson
            for lesson in self.lessons
            for name in (lesson.label, lesson.name, lesson.path.stem, lesson.track)
            if name and name.casefold() in (word.casefold(), short, short.zfill(2))
        }

    def named(self, words: list[str]) -> list[Lesson]:
        """The lessons for words that are each a label such as 02, a file's name, or a track."""
        chosen = set()
        for whole in words:
            for word in [whole] if self._called(whole) else whole.replace(",", " ").split():
                if not self._called(word):
                    labels = " ".join(lesson.label for lesson in self.lessons)
                    raise ValueError(f"There is no lesson {brief(word)}. The lessons are {labels}.")
                chosen |= self._called(word)
        return [lesson for lesson in self.lessons if lesson in chosen]
