"""Marking one notebook: find each answer, run what it needs, and give it to the lesson's checks."""

import builtins
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import dropwhile
from typing import Any, NamedTuple

from hanoilib.wording import plural, shorten
from hanoitutor.classroom.assessments import Assessment, Failed
from hanoitutor.classroom.blanks import asserts, is_check
from hanoitutor.classroom.files import named_files, problem_of, tagged
from hanoitutor.classroom.forms import digest
from hanoitutor.classroom.lessons import Exercise, Lesson
from hanoitutor.classroom.recognising import Copy
from hanoitutor.classroom.schemes import LANGUAGE, PROGRAM, Scheme
from hanoitutor.classroom.sessions import Halted, Session
from hanoitutor.classroom.slices import Effects
from hanoitutor.classroom.statements import Statement, statements
from hanoitutor.report import Finding

# `!pip install` and its kind would change the marker's own Python.
_INSTALLING = re.compile(r"get_ipython\(\)\.(system\(|run_line_magic\('(pip|conda|mamba|uv)')")


def _is_starred(part: Statement) -> bool:
    return part.kind == "import" and not part.defines


def _best(marks: list[Finding]) -> Finding:
    """The last of those with the best status."""
    order = ["blank", "error", "failed", "passed"]
    return sorted(marks, key=lambda mark: order.index(mark.status))[-1]


class Marked(NamedTuple):
    """The mark of each exercise by its name, and the names whose saved output disagrees."""

    marks: dict[str, Finding]
    notes: list[str]
    flagged: frozenset[str] = frozenset()

    def passed(self, exercises: list[Exercise]) -> int:
        return sum(self.marks[exercise.name].ok for exercise in exercises)


class _Answer(NamedTuple):
    """What may be an answer in the cell at `place`: an expression for each of its names."""

    exercise: Exercise
    place: int
    scheme: Scheme
    values: dict[str, str]
    # Whether it is surely meant as one. If not, it counts only if it passes.
    sure: bool
    # The statement at which the cell begins to check it.
    check: Statement | None


def _shows_a_pass(cell: Any) -> bool:
    outputs = [output for output in cell.get("outputs") or () if isinstance(output, dict)]
    texts = (output.get("text") or output.get("data", {}).get("text/plain") for output in outputs)
    return any(re.search("^✓", str(text), re.M) for text in texts)


@cache
def _given_code(lesson: Lesson) -> frozenset[str]:
    cells = [cell for cells in lesson.versions for cell in cells if cell.cell_type == "code"]
    return frozenset(part.code for cell in cells for part in statements(cell.source))


@cache
def _rivals(lesson: Lesson) -> dict[Exercise, list[Exercise]]:
    """For each exercise, all that ask for one of its names or for its problem, itself included."""
    asked: dict[Exercise, frozenset[str]] = {}
    for exercise, ((_, today), *_) in lesson.schemes.items():
        asked[exercise] = today.variables if today.problem is None else frozenset([today.problem])
    return {x: [other for other in asked if asked[other] & asked[x]] for x in asked}


class _Marker:
    """Marks one copy. Cells go by index, and the lesson's own follow the student's, as spares."""

    def __init__(self, copy: Copy) -> None:
        self._copy, self._given = copy, _given_code(copy.lesson)
        held = "exercise", "hidden"
        spares = [c for c in copy.lesson.notebook.cells if not any(tagged(c, t) for t in held)]
        self._cells = [*copy.notebook.cells, *spares]
        self._parts = [statements(c.source) if c.cell_type == "code" else () for c in self._cells]
        code = [index for index, cell in enumerate(copy.notebook.cells) if cell.cell_type == "code"]
        self._written = [index for index in code if copy.written[index]]
        self._asked = {name for (_, s), *_ in copy.lesson.schemes.values() for name in s.variables}
        self._ran: set[int] = set()
        steps = (step for (_, s), *_ in copy.lesson.schemes.values() for step in s.steps)
        self._data = {name for s in steps if s.kind in ("other", "passed") for name in s.names}
        # The names that a line of the lesson has defined, and those that the student has altered.
        self._lessons, self._altered = set[str](), set(self._asked)
        # The statements that may change the data which the student's code uses, with their cells.
        self._effects: set[tuple[int, Statement]] = set()
        # For each name: the cell and the code that last tried to define it, and what went wrong.
        self._defined: dict[str, tuple[int, str, str | None]] = {}
        # The student's own calls of the lesson's checks, which marking makes in its own way.
        self._checks: set[Statement] = set()
        # The lesson's imports wait until they are needed, since loading matplotlib takes a second.
        self._imports: dict[str, tuple[int, Statement]] = {}
        self._troubles: dict[int, str] = {}
        self._notes: list[str] = []
        self._session: Session

    def _schemes(self, exercise: Exercise, index: int) -> Iterator[Scheme]:
        """Today's scheme, and an older one if that is the statement which this cell answers."""
        copy, ((_, today), *older) = self._copy, self._copy.lesson.schemes[exercise]
        yield today
        for cell, scheme in older if copy.since < copy.lesson.course.edition else ():
            kept = any(any(scheme.answers_in(part, loosely=False)) for part in self._parts[index])
            if kept or copy.base.get(exercise.cell_id) == digest(cell):
                yield scheme

    def _is_anothers(self, exercise: Exercise, index: int) -> bool:
        """Whether a cell stands under another exercise, whose answer has the same name."""
        lesson = self._copy.lesson
        rivals = _rivals(lesson)[exercise]
        if len(rivals) == 1:
            return False
        places = {cell.id: place for place, cell in enumerate(lesson.notebook.cells)}
        above = [places[origin] for origin in self._copy.origins[: index + 1] if origin in places]
        owners = [other for other in rivals if above and other.start <= above[-1]] or rivals[:1]
        return owners[-1] != exercise

    def _passes_on(self, exercise: Exercise, index: int, scheme: Scheme, part: Statement) -> bool:
        """Whether what looks like the check, but for the answer's name, is no other claim."""
        origins, own = self._copy.origins, exercise.cell_id
        in_place = origins[index] == own or (origins[index] is None and own not in origins)
        replaces = in_place and not any(p.code in scheme.shown for p in self._parts[index])
        return part.code not in self._given and (replaces or not asserts(part))

    def _answers(self, exercise: Exercise, index: int, scheme: Scheme) -> Iterator[_Answer]:
        """What a cell may offer as the answer: its usual names, and what it passes to a check."""
        source, parts = self._cells[index].source, self._parts[index]
        origin = self._copy.origins[index]
        in_place = origin == exercise.cell_id
        if scheme.problem is None:
            usual = {name: name for name in scheme.variables}
            own = [p for p in parts if p.touches & scheme.variables]
            own = [part for part in own if part.code not in self._given]
            meant = bool(own) and (own[0].kind == "definition" or any(map(is_check, parts)))
            offered, meant = bool(own), meant and "check_exercise" not in source
        else:
            usual = {PROGRAM: ascii(source), LANGUAGE: "'python'"}
            offered = meant = problem_of(source) == scheme.problem
        passed = []
        for part in parts:
            for found in scheme.answers_in(part, loosely=in_place):
                is_usual = PROGRAM in found or all(name == found[name] for name in found)
                if is_usual or self._passes_on(exercise, index, scheme, part):
                    self._checks.add(part)
                    if not (self._asked - scheme.variables).intersection(found.values()):
                        passed.append((usual | found, part))
        if (offered or passed) and self._is_anothers(exercise, index):
            return
        if (offered or in_place) and not (scheme.problem and passed and not offered):
            checks = [part for values, part in passed if values == usual]
            first = next((p for p in parts if p in checks or p.code in scheme.shown), None)
            # An edited example of the lesson is not meant as an answer.
            sure = in_place or (meant and origin is None) or bool(checks)
            yield _Answer(exercise, index, scheme, usual, sure, first)
            passed = [(values, part) for values, part in passed if values != usual]
        for values, part in passed:
            yield _Answer(exercise, index, scheme, values, in_place or origin is None, part)

    def _written_above(self) -> Iterator[_Answer]:
        """Where an untouched cell only checks a function or class that the student wrote above."""
        for exercise, ((_, scheme), *_) in self._copy.lesson.schemes.items():
            for index in (k for k, x in enumerate(self._copy.origins) if x == exercise.cell_id):
                above = (p for k in self._written if k < index for p in self._parts[k])
                own = {name for p in above if p.kind == "definition" for name in p.defines}
                own -= {name for part in self._parts[index] for name in part.touches}
                if index not in self._written and scheme.variables and own >= scheme.variables:
                    usual = {name: name for name in scheme.variables}
                    yield _Answer(exercise, index, scheme, usual, False, None)

    def _suppliers(self, index: int) -> Iterator[int]:
        """For each name that a cell needs: the nearest cell above that has it, or else below.

        A name that none has may come from any star import.
        """
        others = [*reversed(range(index)), *range(index + 1, len(self._cells))]
        own: set[str] = set()
        for part in self._parts[index]:
            # A function may use a name that its cell defines further down.
            later = [p.defines for p in self._parts[index] if part.kind == "definition"]
            wanted = part in self._checks or part in self._to_run(index)
            for name in sorted(part.needs - own.union(*later)) if wanted else ():
                having = (i for i in others if any(name in p.defines for p in self._parts[i]))
                if (found := next(having, None)) is not None:
                    yield found
                elif not hasattr(builtins, name):
                    yield from (i for i in others if any(map(_is_starred, self._parts[i])))
            own |= part.defines

    def _plan(self, places: set[int]) -> list[int]:
        """The student's cells down to the last answer, and what they need from above, in order."""
        last = max(places, default=-1)
        plan = places | {index for index in self._written if index <= last}
        above = [(index, part) for index in range(last + 1) for part in self._parts[index]]
        effects = Effects([part for _, part in above])
        while True:
            for index in range(last, -1, -1):
                if index in plan:
                    plan.update(other for other in self._suppliers(index) if other < index)
            running = {(index, part) for index in plan for part in self._to_run(index)}
            running |= {(index, p) for index in places for p in self._parts[index] if is_check(p)}
            # The checks share the student's folder and libraries, so those are set up here alone.
            changing = effects.on(
                (k for k, pair in enumerate(above) if pair in running), outside=True
            )
            if not (more := {above[k] for k in changing} - self._effects):
                return sorted(plan)
            self._effects |= more
            plan |= {index for index, _ in more}

    def _to_run(self, index: int) -> list[Statement]:
        """A cell's statements, without the lesson's checks, or the picture that ends it."""
        parts = [part for part in self._parts[index] if not _INSTALLING.search(part.code)]
        shows = parts and parts[-1].kind == "expression" and parts[-1].code in self._given
        shows = shows and (index, parts[-1]) not in self._effects
        return [
            part
            for part in (parts[:-1] if shows else parts)
            if part.defines
            or not (part in self._checks or (part.code in self._given and is_check(part)))
        ]

    def _run(self, index: int, before: Callable[[Statement], None] = lambda part: None) -> None:
        """Run a cell and what it needs, by statements, so that a fault costs only its own."""
        self._ran.add(index)
        for supplier in self._suppliers(index):
            if supplier not in self._ran:
                self._run(supplier)
            if supplier in self._troubles:
                self._troubles.setdefault(index, self._troubles[supplier])
        wanted = self._to_run(index)
        for part in self._parts[index]:
            before(part)
            if part not in wanted:
                continue
            self._import(part.needs)
            if part.kind == "import" and part.defines and index not in self._written:
                self._imports |= dict.fromkeys(part.defines, (index, part))
            else:
                self._execute(index, part)

    def _import(self, names: Iterable[str]) -> None:
        for name in sorted(self._imports.keys() & names):
            self._execute(*self._imports[name])

    def _execute(self, index: int, part: Statement) -> None:
        trouble, is_own = None, part.code not in self._given and part.kind != "import"
        ours = part.kind == "import" and part.code in self._given
        bound, watched = set[str](), self._data - self._altered if is_own else set()
        # The padding keeps the lines numbered as the student sees them.
        code = "#\n" * (part.line - 1) + part.text
        try:
            bound = self._session.run(code, ours, watched)
        except Failed as error:
            opening = shorten(part.text.strip().partition("\n")[0], 40)
            trouble = f"Cell {index + 1}, line {part.line} (`{opening}`), failed. {error}"
            self._troubles.setdefault(index, trouble)
            if isinstance(error, Halted):
                self._notes.append(trouble)
        if is_own or trouble or part.needs & self._altered:
            self._altered |= part.defines | bound | (part.needs & watched if trouble else set())
        else:
            self._altered -= part.defines - self._asked
        self._lessons |= set() if is_own else part.defines
        # A function that it calls may set an answer too.
        for name in part.defines | (bound & self._asked if is_own else set()):
            self._defined[name] = index, part.code, trouble
            self._imports.pop(name, None)
        # Once a student fills a list that the lesson made, no check may swap it for a fresh one.
        for name in part.changes & self._defined.keys():
            if self._defined[name][0] not in self._written:
                self._defined[name] = index, part.code, trouble

    def _assessment(self, answer: _Answer) -> Assessment:
        scheme, parts = answer.scheme, self._to_run(answer.place)
        uses = {name for part in parts if part.defines & scheme.variables for name in part.needs}
        shared = {name for name, (_, code, _) in self._defined.items() if code in self._given}
        shared |= self._asked | (scheme.changed_by_checks & uses)
        # Any other name may be out of date, since only the cells that are needed have run.
        current = {name for part in parts for name in part.needs | part.defines}
        unrun = (p for k in range(answer.place) if k not in self._ran for p in self._parts[k])
        # What is altered in place can have been so through another name, in any cell.
        current |= (shared & self._altered).difference(*(p.needs | p.defines for p in unrun))
        data = self._lessons - self._asked
        return Assessment(
            answer.exercise.cell_id,
            scheme.steps,
            answer.values,
            shared,
            uses,
            current,
            intact=shared - self._altered,
            altered=data & self._altered,
        )

    def _check(self, answer: _Answer) -> Finding:
        """The mark for the answer as it now stands, with the cell's own error."""
        troubles = []
        for name in sorted(name for name, value in answer.values.items() if value == name):
            where, code, trouble = self._defined.get(name, (len(self._cells), "", None))
            # Data from the lesson may be changed in place. Its functions are nobody's answer.
            is_data = where < answer.place and statements(code)[0].kind == "other"
            if not (where in self._written or is_data):
                trouble = f"The check needs `{name}`, which the cell does not define."
            troubles += [trouble] if trouble else []
        try:
            if troubles:
                mark = Finding(False, troubles[0], judged=False)
            else:
                given = [code for code in answer.values.values() if not code.startswith(("'", '"'))]
                self._import(re.findall(r"\w+", " ".join(given)))
                if (mark := self._session.check(self._assessment(answer))).ok:
                    self._altered -= {name for name, code in answer.values.items() if code == name}
        except Failed as error:
            mark = Finding(False, f"The check of this answer did not finish. {error}", judged=False)
        said = dict.fromkeys([mark.facts, "" if mark.ok else self._troubles.get(answer.place, "")])
        return mark._replace(facts="\n".join(filter(None, said)))

    def _unanswered(self, exercise: Exercise) -> Finding:
        facts = "This is not attempted yet."
        if exercise.cell_id not in self._copy.base:
            facts = "This copy is older than the exercise. `hanoilib update` adds it."
        elif exercise.cell_id not in self._copy.origins:
            facts = "No cell of the notebook answers this exercise."
        return Finding(False, facts, attempted=False)

    def _goes_on(self, answer: _Answer) -> bool:
        """Whether the student defines more below the check, which may be a second try."""
        below = dropwhile(lambda part: part is not answer.check, self._parts[answer.place])
        return any(p.touches and p.code not in self._given for p in below)

    def _findings(self, answers: list[_Answer]) -> dict[Exercise, list[Finding]]:
        found: dict[Exercise, list[Finding]] = {x: [] for x in self._copy.lesson.exercises}

        def attempt(here: list[_Answer], part: Statement | None) -> None:
            """Check the answers that are due before this statement, or after the cell."""
            for answer in here:
                tried = found[answer.exercise]
                is_due = answer.check is part or (part is None and self._goes_on(answer))
                if is_due and not any(mark.ok for mark in tried):
                    mark = self._check(answer)
                    alone = answer.exercise.cell_id in self._copy.base.keys() - self._copy.origins
                    if answer.sure or alone or mark.ok:
                        tried.insert(len(tried) if answer.check is part else 0, mark)

        for index in self._plan({answer.place for answer in answers}):
            here = [answer for answer in answers if answer.place == index]
            # Run again if it ran early for another cell: its names may have changed since.
            self._run(index, partial(attempt, here))
            attempt(here, None)
        return found

    def _remarks(self, flagged: set[Exercise]) -> Iterator[str]:
        copy, lesson = self._copy, self._copy.lesson
        if newer := sum(exercise.cell_id not in copy.base for exercise in lesson.exercises):
            lacks = plural(newer, "exercise")
            yield f"It is an older copy, and `hanoilib update` would add {lacks}."
        for exercise in lesson.exercises:
            if exercise in flagged:
                yield f"{exercise.title}: its saved output shows a pass, but marking finds none."
            given = (c for cells in lesson.versions for c in cells if c.id == exercise.cell_id)
            known = {None, *map(digest, given)}
            if copy.form.solutions != "fill" and copy.base.get(exercise.cell_id) not in known:
                yield f"{exercise.title} has changed since this copy. Today's checks count."

    def mark(self, cancelled: threading.Event) -> Marked:
        copy, lesson = self._copy, self._copy.lesson
        answers = [
            answer
            for exercise in lesson.exercises
            for index in self._written
            for scheme in self._schemes(exercise, index)
            for answer in self._answers(exercise, index, scheme)
        ]
        answers += self._written_above()
        beside = copy.path.resolve().parent
        files = named_files((self._cells[index] for index in self._written), beside) | lesson.files
        imports = list(dict.fromkeys(code for a in answers for code in a.scheme.imports))
        with Session(beside, files, imports, cancelled) as self._session:
            found = self._findings(answers)
        marks = {x.name: _best(tried or [self._unanswered(x)]) for x, tried in found.items()}
        homes = [(answer.exercise, answer.place) for answer in answers if answer.sure]
        homes += [(x, copy.origins.index(x.cell_id)) for x in found if x.cell_id in copy.origins]
        flagged = {x for x, at in homes if not marks[x.name].ok and _shows_a_pass(self._cells[at])}
        notes = list(dict.fromkeys([*self._notes, *self._remarks(flagged)]))
        return Marked(marks, notes, frozenset(exercise.name for exercise in flagged))


def mark_copy(copy: Copy, cancelled: threading.Event) -> Marked:
    """The marks of one notebook. No process is started if it has no answer in it."""
    return _Marker(copy).mark(cancelled)
