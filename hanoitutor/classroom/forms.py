"""The forms in which a lesson is given out, and the stamp by which a copy is known again."""

import base64
import hashlib
import io
import re
import zipfile
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import from_dict

from hanoitutor.classroom.blanks import Blank
from hanoitutor.classroom.files import tagged
from hanoitutor.classroom.lessons import Lesson

_ROOT = Path(__file__).parents[2]
ARCHIVE = re.compile(r'(?<=base64\.b64decode\(")UEsD[\w+/=]+')

# Copies of the first release are known by this very text.
_UNPACKING_CELL = """\
# @title Set-up: run this cell first. It carries hanoilib, the course's helper package.
import base64, importlib, io, sys, tempfile, zipfile

if "hanoilib" not in sys.modules:
    _folder = tempfile.mkdtemp(prefix="hanoilib-")
    zipfile.ZipFile(io.BytesIO(base64.b64decode("{archive}"))).extractall(_folder)
    sys.path.insert(0, _folder)
    importlib.invalidate_caches()"""


class Form(NamedTuple):
    solutions: str = "keep"
    colab: bool = False
    # Written by `export --lessons`, so the other lessons are held back.
    selected: bool = False
    # Whether it has the lecturer's notes. A filled copy always does.
    notes: bool = False


def digest(cell: Any) -> str:
    """A short hash of a cell's type and text, whichever package a Colab copy carries."""
    lines = [line.rstrip() for line in ARCHIVE.sub("", cell.source).strip().splitlines()]
    return hashlib.sha256(ascii([cell.cell_type, lines]).encode()).hexdigest()[:12]


def digests(cells: list[Any]) -> dict[str, str]:
    return {cell.id: digest(cell) for cell in cells}


def _fill(cells: list[Any]) -> None:
    solutions = {k: Blank(cells, k).solved() for k, c in enumerate(cells) if tagged(c, "exercise")}
    for index, solution in solutions.items():
        cells[index].source = solution or cells[index].source


@cache
def _package_archive() -> str:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in sorted([*_ROOT.glob("hanoilib/**/*"), *_ROOT.glob("hanoitutor/**/*")]):
            if file.suffix in (".py", ".js", ".css"):
                entry = zipfile.ZipInfo(file.relative_to(_ROOT).as_posix())
                archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return base64.b64encode(buffer.getvalue()).decode()


def _make_self_contained(cell: Any, archive: str) -> None:
    if tagged(cell, "setup"):
        cell.source = _UNPACKING_CELL.format(archive=archive)
    elif cell.cell_type == "markdown":
        # An uploaded notebook has no siblings to link to.
        cell.source = re.sub(r"\[([^]]+)\]\(([\w./]+\.ipynb)\)", r"\1 (`\2`)", cell.source)
    elif cell.metadata.get("jupyter", {}).get("source_hidden"):
        cell.source = re.sub(r"\A# ", "# @title ", cell.source)
    if cell.source.startswith("# @title"):
        cell.metadata["cellView"] = "form"


def in_form(cells: list[Any], form: Form, archive: str = "") -> list[Any]:
    cells = deepcopy(cells)
    if form.solutions == "fill":
        _fill(cells)
    else:
        held = ["hidden"] + ["solution"] * (form.solutions == "drop") + ["notes"] * (not form.notes)
        cells = [cell for cell in cells if not any(tagged(cell, tag) for tag in held)]
    if form.colab:
        if not any(tagged(cell, "setup") for cell in cells):
            empty: Any = {"cell_type": "code", "source": "", "outputs": [], "execution_count": None}
            cells.insert(0, from_dict(empty | {"id": "set-up", "metadata": {"tags": ["setup"]}}))
        for cell in cells:
            _make_self_contained(cell, archive)
    return cells


def fresh_copy(lesson: Lesson, form: Form) -> Any:
    """A fresh copy. Its stamp lets any later release tell which cells the learner has changed."""
    notebook = deepcopy(lesson.notebook)
    notebook.cells = in_form(notebook.cells, form, _package_archive() if form.colab else "")
    for cell in notebook.cells:
        cell.metadata["deletable"] = False
        # A double click would show a prediction's answer. A filled copy is the teacher's.
        if cell.cell_type == "markdown" and form.solutions != "fill":
            cell.metadata["editable"] = False
    # A list, since notebooks are saved with their keys sorted.
    given = [f"{name} {text}" for name, text in digests(notebook.cells).items()]
    stamp = {"edition": lesson.course.edition, "lesson": lesson.name, "cells": given}
    notebook.metadata["hanoilib"] = stamp | form._asdict()
    return notebook
