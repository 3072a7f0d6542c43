"""Notebook files: finding, reading and writing them, their cells' tags, and the files they name."""

import json
import os
import posixpath
import re
import shutil
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import Any

import nbformat

from hanoitutor.judge.sources import heading_of

BACKUP = ".before-update"
MAX_MEGABYTES = 100


def visible(path: Path) -> bool:
    """Whether a file counts: not a checkpoint, nor what a Mac adds to a zip file."""
    return not path.name.startswith((".", "__MACOSX"))


def notebooks_in(folder: Path) -> list[Path]:
    paths = filter(visible, sorted(folder.iterdir()) if folder.is_dir() else [])
    return [
        p for p in paths if p.is_file() and p.suffix.lower() == ".ipynb" and BACKUP not in p.name
    ]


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


def tags_of(cell: Any) -> set[str]:
    return {str(tag).lower() for tag in cell.metadata.get("tags") or ()}


def tagged(cell: Any, tag: str) -> bool:
    return tag in tags_of(cell)


def problem_of(source: str) -> str | None:
    """The problem's number or name in a cell's `%%judge` line."""
    heading = heading_of(source)
    return " ".join(heading.words[:1]).strip("'\"") if heading else None


def _names_in(cells: Iterable[Any]) -> set[str]:
    names = set()
    for text in (cell.source for cell in cells):
        names |= {name for _, name in re.findall(r"""(["'])([^"'\n]+)\1""", text)}
        names |= {*re.findall(r"\]\(([^)]+)\)", text), problem_of(text) or ""}
        for module in re.findall(r"^\s*(?:import|from) +(\w+)", text, re.M):
            names |= {module, f"{module}.py"}
    return {posixpath.normpath(re.sub(r"\\+", "/", name)) for name in names}


def named_files(cells: Iterable[Any], folder: Path, held: Iterable[Any] = ()) -> dict[str, Path]:
    """The files below a folder that the cells name, by their paths from it. None is a notebook.

    A file or an inner folder is named in quotes, in a link, in an import or after `%%judge`.
    What only the `held` cells name is left out of a folder that the others name.
    """
    names, folder = _names_in(cells), folder.resolve()
    secret = _names_in(held) - names
    found = [(folder / name).resolve() for name in names if os.path.exists(folder / name)]
    wanted = {}
    for path in (path for path in found if folder in path.parents):
        inner = (x for x in path.rglob("*") if not secret & _spellings(x.relative_to(folder)))
        for file in [path] if path.is_file() else inner:
            name = file.relative_to(folder)
            is_hidden = not all(map(visible, [name, *name.parents]))
            if file.is_file() and file.suffix not in (".ipynb", ".pyc") and not is_hidden:
                wanted[name.as_posix()] = file
    return wanted


def _spellings(path: Path) -> set[str]:
    """Each run of a path's parts, by which code may name the file or a folder that holds it."""
    spans = combinations(range(len(path.parts) + 1), 2)
    return {"/".join(path.parts[start:end]) for start, end in spans}
