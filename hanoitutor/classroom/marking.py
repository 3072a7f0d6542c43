"""Marking one notebook: find each answer, run what it needs, and give it to the course's check."""

import re
import threading
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from hanoilib.wording import plural, shorten
from hanoitutor.classroom.lessons import Exercise, Lesson, problem_of, tagged
from hanoitutor.classroom.recognising import Copy
from hanoitutor.classroom.sessions import Failed, Halted, Session
from hanoitutor.classroom.statements import Statement, statements
from hanoitutor.report import Finding

# `!pip install` and its kind would change the marker's own Python.
_INSTALLING = re.compile(r"get_ipython\(\)\.(system\(|run_line_magic\('(pip|conda|mamba|uv)')")


def _best(marks: list[Finding]) -> Finding:
    """The last of those with the best status."""
    order = ["blank", "error", "failed", "passed"]
    return sorted(marks, key=lambda mark: order.index(mark.status))[-1]


class Marked(NamedTuple):
    marks: dict[str, Finding]
    notes: list[str]

    def passed(self, exercises: list[Exercise]) -> int:
        return sum(self.marks[exercise.name].ok for exercise in exercises)


@cache
def _given_code(lesson: Lesson) -> frozenset[str]:
    cells = [cell for cells in lesson.versions for cell in cells if cell.cell_type == "code"]
    return frozenset(part.code for cell in cells for part in statements(cell.source))


class _Marker:
    """Marks one copy. Cells go by index, and the lesson's own follow the student's, as spares."""

    def __init__(self, copy: Copy, session: Session) -> None:
        self._copy, self._session, self._given = copy, session, _given_code(copy.lesson)
        spares = [cell for cell in copy.lesson.notebook.cells if not tagged(cell, "exercise")]
        self._cells = [*copy.notebook.cells, *spares]
        self._parts = [statements(c.source) if c.cell_type == "code" else () for c in self._cells]
        code = [index for index, cell in enumerate(copy.notebook.cells) if cell.cell_type == "code"]
        self._written = [index for index in code if copy.written[index]]
        self._ran: set[int] = set()
        # For each name, the cell that last tried to define it, and what went wrong there.
        self._defined: dict[str, tuple[int, str | None]] = {}
        # The lesson's imports wait until they are needed, since loading matplotlib takes a second.
        self._imports: dict[str, tuple[int, Statement]] = {}
        self._troubles: dict[int, str] = {}
        self._notes: list[str] = []

    def _answers(self, exercise: Exercise) -> Iterator[tuple[int, bool]]:
        """The cells that may hold the answer, and whether each is surely meant as one."""
        for index in self._written:
            source, parts = self._cells[index].source, self._parts[index]
            own = [p for p in parts if p.defines & exercise.variables and p.code not in self._given]
            if self._copy.origins[index] == exercise.cell_id or f'"{exercise.name}"' in source:
                yield index, True
            elif exercise.judged and problem_of(source) == exercise.answer:
                # An edited example of the lesson is not meant as an answer.
                yield index, self._copy.origins[index] is None
            elif own:
                checked = re.search(r"^check\w*\(", source, re.M) or own[0].kind == "definition"
                yield index, bool(checked) and self._copy.origins[index] is None

    def _suppliers(self, index: int) -> Iterator[int]:
        """For each name that a cell needs: the nearest cell above that has it, or else below."""
        others = [*reversed(range(index)), *range(index + 1, len(self._cells))]
        own: set[str] = set()
        for part in self._to_run(index):
            # A function may use a name that its cell defines further down.
            later = [p.defines for p in self._parts[index] if part.kind == "definition"]
            for name in sorted(part.needs - own.union(*later)):
                having = (i for i in others if any(name in p.defines for p in self._parts[i]))
                if (found := next(having, None)) is not None:
                    yield found
            own |= part.defines

    def _plan(self, last: int) -> list[int]:
        """The student's cells down to the last answer, and what they need from above, in order."""
        plan = {index for index in self._written if index <= last}
        for index in range(last, -1, -1):
            if index in plan:
                plan.update(above for above in self._suppliers(index) if above < index)
        return sorted(plan)

    def _to_run(self, index: int) -> list[Statement]:
        """A cell's statements, without the check or picture with which the course ends it."""
        parts = [part for part in self._parts[index] if not _INSTALLING.search(part.code)]
        shows = parts and parts[-1].kind == "expression" and parts[-1].code in self._given
        return parts[:-1] if shows else parts

    def _run(self, index: int) -> None:
        """Run a cell and what it needs, by statements, so that a fault costs only its own."""
        self._ran.add(index)
        for supplier in self._suppliers(index):
            if supplier not in self._ran:
                self._run(supplier)
            if supplier in self._troubles:
                self._troubles.setdefault(index, self._troubles[supplier])
        for part in self._to_run(index):
            for name in sorted(part.needs & self._imports.keys()):
                self._execute(*self._imports[name])
            if part.kind == "import" and index not in self._written:
                self._imports |= dict.fromkeys(part.defines, (index, part))
            else:
                self._execute(index, part)

    def _execute(self, index: int, part: Statement) -> None:
        trouble, ours = None, part.kind == "import" and part.code in self._given
        # The padding keeps the lines numbered as the student sees them.
        code = "#\n" * (part.line - 1) + part.text
        try:
            self._session.run(code, patiently=ours)
        except Failed as error:
            opening = shorten(part.text.strip().partition("\n")[0], 40)
            trouble = f"Cell {index + 1}, line {part.line} (`{opening}`), failed. {error}"
            self._troubles.setdefault(index, trouble)
            if isinstance(error, Halted):
                self._notes.append(trouble)
        for name in part.defines:
            self._defined[name] = index, trouble
            self._imports.pop(name, None)

    def _check(self, exercise: Exercise, index: int) -> Finding:
        """The mark for the answer as it stands after this cell, with the cell's own error."""
        answer = ascii(self._cells[index].source) if exercise.judged else exercise.answer
        try:
            for name in sorted(exercise.variables):
                where, trouble = self._defined.get(name, (None, None))
                if where not in self._written:
                    trouble = f"The check needs `{name}`, which the cell does not define."
                if trouble:
                    mark = Finding(False, trouble, judged=False)
                    break
            else:
                check = partial(self._copy.lesson.course.check, exercise.name)
                mark = self._session.check(check, answer)
        except Failed as error:
            mark = Finding(False, f"The check of this answer did not finish. {error}", judged=False)
        said = dict.fromkeys([mark.facts, "" if mark.ok else self._troubles.get(index, "")])
        return mark._replace(facts="\n".join(filter(None, said)))

    def _unanswered(self, exercise: Exercise) -> Finding:
        facts = "This is not attempted yet."
        if exercise.cell_id not in self._copy.base:
            facts = "This copy is older than the exercise. `hanoilib update` adds it."
        elif exercise.cell_id not in self._copy.origins:
            facts = "No cell of the notebook answers this exercise."
        return Finding(False, facts, attempted=False)

    def mark(self) -> Marked:
        exercises = self._copy.lesson.exercises
        answers = {exercise: dict(self._answers(exercise)) for exercise in exercises}
        last = max((index for cells in answers.values() for index in cells), default=-1)
        found: dict[Exercise, list[Finding]] = {exercise: [] for exercise in exercises}
        for index in self._plan(last):
            # Run again if it ran early for another cell: its names may have changed since.
            self._run(index)
            for exercise, cells in answers.items():
                if index in cells and not any(mark.ok for mark in found[exercise]):
                    mark = self._check(exercise, index)
                    alone = exercise.cell_id in self._copy.base.keys() - self._copy.origins
                    if cells[index] or alone or mark.ok:
                        found[exercise].append(mark)
        marks = {x.name: _best(tried or [self._unanswered(x)]) for x, tried in found.items()}
        if newer := sum(exercise.cell_id not in self._copy.base for exercise in exercises):
            lacks = plural(newer, "exercise")
            self._notes.append(f"It is an older copy, and `hanoilib update` would add {lacks}.")
        return Marked(marks, list(dict.fromkeys(self._notes)))


def mark_copy(copy: Copy, cancelled: threading.Event) -> Marked:
    """The marks of one notebook. No process is started if it has no answer in it."""
    with Session(copy.path.resolve().parent, cancelled) as session:
        return _Marker(copy, session).mark()
