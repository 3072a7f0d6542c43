"""`hanoilib update`: a three-way merge of a learner's copy, with whole cells as its units."""

import filecmp
from collections.abc import Iterator
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import Any

import nbformat

from hanoilib.wording import plural, shorten
from hanoitutor.classroom.files import BACKUP, as_bytes, write_whole
from hanoitutor.classroom.forms import digest, digests, fresh_copy, in_form
from hanoitutor.classroom.handouts import copy_missing, files_of
from hanoitutor.classroom.lessons import Course
from hanoitutor.classroom.recognising import Copy, copies_in
from hanoitutor.classroom.statements import needs_of, supplies

_SUPPLIED = "# Added by `hanoilib update`, because the next cell needs these names."


def is_behind(copy: Copy) -> bool:
    today = digests(in_form(copy.lesson.notebook.cells, copy.form))
    differs = list(today.items()) != list(copy.base.items())
    return differs and copy.edition <= copy.lesson.course.edition


def _with_ids(copy: Copy, reserved: set[str]) -> list[Any]:
    """The learner's cells, each under the id of its origin, or else under one of its own."""
    cells = deepcopy(copy.notebook.cells)
    for cell, origin in zip(cells, copy.origins, strict=True):
        if not origin and (not cell.get("id") or cell.id in reserved):
            cell.id = nbformat.v4.new_raw_cell().id
        cell.id = origin or cell.id
        reserved.add(cell.id)
    return list(cells)


def _order(base: list[str], mine: list[str], today: list[str], staying: set[str]) -> list[str]:
    """Today's order. A cell that the learner added or moved follows the cell that it followed."""
    runs = SequenceMatcher(None, base, mine, autojunk=False).get_matching_blocks()
    unmoved = {name for run in runs for name in base[run.a : run.a + run.size]} & set(today)
    order = [name for name in today if name in staying and (name in unmoved or name not in mine)]
    place = 0
    for name in filter(staying.__contains__, mine):
        if name not in unmoved:
            order.insert(place, name)
        place = order.index(name) + 1
    return order


def merged(copy: Copy) -> tuple[Any, list[str]]:
    """The updated notebook, and a sentence for each cell that both sides changed."""
    fresh, base = fresh_copy(copy.lesson, copy.form), copy.base
    today = {cell.id: cell for cell in fresh.cells}
    mine = {cell.id: cell for cell in _with_ids(copy, {*base, *today, *filter(None, copy.origins)})}
    kept = {name for name, cell in mine.items() if digest(cell) != base.get(name)}
    deleted = base.keys() - mine.keys()
    changed = {name for name in base if name not in today or digest(today[name]) != base[name]}

    chosen = {name: cell for name, cell in today.items() if name not in deleted}
    for name, cell in mine.items():
        if name in kept:
            chosen[name] = cell
        elif name in today and cell.source == today[name].source and name not in changed:
            # Its outputs are still true.
            cell.metadata.update(today[name].metadata)
            chosen[name] = cell
    order = _order(list(base), list(mine), list(today), set(chosen))

    # Names from a cell that the learner deleted are found in the lesson as it was given.
    given = [cell for cells in copy.lesson.versions[::-1] for cell in in_form(cells, copy.form)]
    lost = [cell for cell in given if cell.id in deleted and digest(cell) == base[cell.id]]
    before = needs_of([*lost, *mine.values()])
    needs = needs_of(fresh.cells) | {name: before[name] for name in kept}
    code = supplies([chosen[name] for name in order], needs, kept)

    notebook, told = deepcopy(copy.notebook), []
    notebook.cells, notebook.nbformat_minor = [], fresh.nbformat_minor
    stamp = fresh.metadata.hanoilib | ({"since": copy.since} if kept else {})
    notebook.metadata = {**fresh.metadata, **notebook.metadata, "hanoilib": stamp}
    titles = {exercise.cell_id: exercise.title for exercise in copy.lesson.exercises}
    for name in order:
        if name in code:
            folded = {"jupyter": {"source_hidden": True}, "slideshow": {"slide_type": "skip"}}
            source = f"{_SUPPLIED}\n{code[name]}"
            notebook.cells.append(nbformat.v4.new_code_cell(source, metadata=folded))
        notebook.cells.append(chosen[name])
        if name in kept & changed:
            what = titles.get(name) or _opening(chosen[name])
            told.append(f"Cell {len(notebook.cells)} ({what}) has a new version. Yours stays.")
    for name in filter((deleted & changed).__contains__, today):
        what = titles.get(name) or _opening(today[name])
        told.append(f"A cell that you deleted or rewrote ({what}) has a new version, left out.")
    return notebook, told


def _opening(cell: Any) -> str:
    return repr(shorten(cell.source.strip().partition("\n")[0], 40))


def _keep_as_it_is(path: Path) -> Path:
    """The path of a backup of this file. An earlier one is reused if equal, and never replaced."""
    data = path.read_bytes()
    for number in count(1):
        backup = path.with_stem(path.stem + BACKUP + (f"-{number}" if number > 1 else ""))
        if not backup.exists():
            write_whole(backup, data)
        if backup.read_bytes() == data:
            break
    return backup


def _update(copy: Copy) -> Iterator[str]:
    notebook, told = merged(copy)
    backup = _keep_as_it_is(copy.path)
    write_whole(copy.path.resolve(), as_bytes(notebook))
    yield f"{copy.path.name}: updated. The file as it was is {backup.name}."
    yield from (f"  {sentence}" for sentence in told)


def _bring_files(copy: Copy, left: dict[Path, str]) -> Iterator[str]:
    """Add the files that the lesson names and the copy lacks. A sentence on each that differed.

    One that cannot be read or written goes into `left`, with the reason.
    """
    for name, file in files_of(copy.lesson, copy.form).items():
        mine = copy.path.parent / name
        try:
            if not mine.exists():
                mine.parent.mkdir(parents=True, exist_ok=True)
                write_whole(mine, file.read_bytes())
                yield f"{name}: added."
            elif not filecmp.cmp(mine, file, shallow=False):
                advice = "Remove it to get that one."
                yield f"{name}: yours differs from the course's, and stays. {advice}"
        except OSError as error:
            left[mine] = f"It cannot be brought up to date. {error.strerror}."


def update(course: Course, folder: Path) -> int:
    """Update the lessons in a folder. Gives 1 if a file had to be left as it was, else 0."""
    copies, left = copies_in(course, folder)
    if not copies and not left:
        raise ValueError(f"There is no lesson in {folder}. Name the folder with your notebooks.")
    updated, on_files = 0, list[str]()
    for copy in copies:
        if copy.edition > course.edition:
            left[copy.path] = "It comes from a newer hanoilib than this one."
            continue
        try:
            if is_behind(copy):
                print(*_update(copy), sep="\n", flush=True)
                updated += 1
            on_files += _bring_files(copy, left)
        except OSError as error:
            left[copy.path] = f"It cannot be written. {error.strerror}."
    for path, reason in left.items():
        print(f"{path.name}: left as it is. {reason}")
    # Only someone who has the whole series gets the lessons that are new.
    series = {lesson for lesson in course.lessons if not lesson.track}
    added = copy_missing(course, folder) if series <= {copy.lesson for copy in copies} else []
    for line in dict.fromkeys([*on_files, *(f"{name}: added." for name in added)]):
        print(line)
    if updated:
        print(f"Updated {plural(updated, 'notebook')}.")
        print("If one is open in JupyterLab, choose File > Reload Notebook from Disk.")
    elif not (left or added or on_files):
        print("Your lessons are up to date.")
    return 1 if left else 0
