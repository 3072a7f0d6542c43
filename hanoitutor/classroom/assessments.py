"""A teacher's checks, run in the child process beside a student's code, and what they find."""

import ast
import inspect
import linecache
import re
import traceback
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from hanoilib.wording import shorten
from hanoitutor.report import Cause, Finding, Report
from hanoitutor.tracing.contents import shown
from hanoitutor.tracing.faults import copied


class Failed(Exception):
    """The code raised an error. The text is a whole sentence."""


def failure(error: BaseException) -> Failed:
    words = shorten(f"It raises {type(error).__name__}: {error}", 300)
    return error if isinstance(error, Failed) else Failed(words)


# An "effect" may change a check's data, and may fail as any example may. A "guard" is a check
# that does not use the answer, such as one that a list is unchanged.
Role = Literal["effect", "needed", "check", "guard"]


class Step(NamedTuple):
    """A statement of a scheme. One of the kind "answer" stands for the student's `names`.

    One of the kind "passed" stands for the answer to the earlier exercise whose id is its `code`.
    """

    code: str
    kind: str
    names: frozenset[str]
    # Whether it calls a check or the judge, which have limits of their own.
    patient: bool
    role: Role


class Assessment(NamedTuple):
    """An exercise's id and steps, and an expression for each name of the answer."""

    exercise: str
    steps: Sequence[Step]
    answer: dict[str, str]
    # The names in the answer's cell that a line of the lesson has defined.
    given: set[str]
    # The names that are still the lesson's, or earlier answers.
    shared: set[str]
    # Those of them in the answer's cell, if the student has left their values as they were.
    intact: set[str]
    # The names that the answer uses.
    uses: set[str]


# The teacher's imports, bound before a student's code could replace them.
IMPORTED: dict[str, Any] = {"__name__": "__main__"}
# By exercise: the answer that passed, as it was before its checks.
PASSED: dict[str, dict[str, Any]] = {}


def _do(step: Step, names: dict[str, Any]) -> None:
    """Run a step with its source kept, and with the left side of each `assert a == b` in a name."""
    file, tree = f"<check {hash(step.code)}>", ast.parse(step.code)
    linecache.cache[file] = 0, None, step.code.splitlines(keepends=True), file
    for node in ast.walk(tree):
        match node:
            case ast.Assert(ast.Compare(left, [_]) as claim) if not isinstance(left, ast.Name):
                name = f"_left of {file}:{node.lineno}"
                claim.left = ast.NamedExpr(ast.Name(name, ast.Store()), left)
    exec(compile(ast.fix_missing_locations(tree), file, "exec"), names)


def _raised(step: Step, error: BaseException) -> Finding:
    """The last line of a check that ran, with the values in it, and what went wrong there."""
    if "_submit" in step.code and isinstance(error, ValueError):
        return Finding(False, str(error), judged=type(error) is ValueError)  # Or a tool is missing.
    frames = list(traceback.walk_tb(error.__traceback__))
    ours = [pair for pair in frames if pair[0].f_code.co_filename.startswith("<check")]
    frame, number = (ours or frames)[-1]
    file, values = frame.f_code.co_filename, frame.f_globals | dict(frame.f_locals)
    line = linecache.getline(file, number).strip() if ours else step.code
    inputs = [x for x in dict.fromkeys(re.findall(r"(?<![\w.])\w+", line)) if x in values]
    inputs = [x for x in inputs if not (callable(values[x]) or inspect.ismodule(values[x]))]
    where = ", ".join(f"{name} = {shown(values[name])}" for name in inputs[:4])
    facts = f"The check `{shorten(line, 100)}` fails."
    said = [f"There, {where}."] * bool(where)
    # An assert in the answer is an error like any other. One in unittest or numpy is the check's.
    theirs = any("ipython-input" in inner.f_code.co_filename for inner, _ in frames)
    if theirs or not isinstance(error, AssertionError):
        return Finding(False, facts, Cause("raised", " ".join([*said, str(failure(error))])))
    if (left := f"_left of {file}:{number}") in values:
        said.append(f"Its left side is {shown(values[left])}.")
    return Finding(False, facts, Cause("assertion", " ".join([*said, *str(error).split()])))


class _Checker:
    """Runs the steps in names of their own, beside `theirs`, which are the student's."""

    def __init__(self, asked: Assessment, answer: dict[str, Any], theirs: dict[str, Any]) -> None:
        self._asked, self._answer, self._theirs = asked, answer, theirs
        self._names, self._lent = dict(IMPORTED), dict[str, Any]()
        classes = {name for name in asked.uses if isinstance(theirs.get(name), type)}
        renamed = {name for name, code in asked.answer.items() if code != name}
        self._shared = (asked.shared | classes) & theirs.keys() - renamed
        known = (self._shared | asked.given | asked.uses) & theirs.keys()
        self.before = {name: theirs[name] for name in known}
        # The student's own values of the lesson's data, for a guard. None until the first check.
        self._guarded: dict[str, Any] | None = None

    def _share(self, defined: frozenset[str]) -> None:
        """Give each shared name one value on both sides.

        The answer makes its objects from the student's own run of a class. Data goes the other
        way, so that it is fresh, and the check sees what the answer does to it.
        """
        names, theirs, lent = self._names, self._theirs, self._lent
        rebound = {name for name in lent if names.get(name) is not lent[name]}
        for name in (defined | rebound) & self._shared & names.keys():
            if isinstance(theirs.get(name), type):
                names[name] = theirs[name]
            elif not callable(names[name]):
                theirs[name] = lent[name] = names[name]
        self._lent = {name: theirs[name] for name in lent.keys() & theirs.keys()}
        names |= self._lent

    def _take_their_data(self) -> dict[str, Any]:
        """Take over the data that the answer is bound to, and give what a guard is to see."""
        asked, answers = self._asked, self._answer.values()
        data = {
            name
            for name in self.before.keys() & self._names.keys()
            if not callable(self._names[name])
        }
        if is_value := not any(map(callable, answers)):
            taken = data & asked.intact  # It was worked out from these very objects.
        else:
            defaults = [id(x) for fn in answers for x in getattr(fn, "__defaults__", None) or ()]
            taken = {name for name in data & self._shared if id(self.before[name]) in defaults}
            # An empty table is there to be filled, so the student's own may stand for it.
            own = data & asked.uses - self._shared
            taken |= {name for name in own if shown(self._names[name]) in ("{}", "[]", "set()")}
        self._names |= {name: self.before[name] for name in taken}
        self._share(frozenset())
        return {name: self.before[name] for name in data & asked.given if is_value}

    def _take(self, step: Step) -> None:
        if self._guarded is None and step.role in ("check", "guard"):
            self._guarded = self._take_their_data()
        for name in step.names:
            (self._guarded or {}).pop(name, None)
        if step.kind == "answer":
            self._names |= {name: self._answer[name] for name in step.names}
        elif step.kind == "passed":
            self._names |= copied(PASSED.get(step.code, {}))
        elif step.role == "guard" and self._guarded:
            _do(step, self._names | self._guarded)
        else:
            _do(step, self._names)

    def findings(self) -> Iterator[Finding]:
        for step in self._asked.steps:
            try:
                with Report.collecting(reported := list[Finding]()):
                    self._take(step)
            except BaseException as error:  # Such as SystemExit, or a failure of pytest's.
                reported.append(_raised(step, error))
            self._share(step.names)
            yield from reported if step.role != "effect" else ()


def assess(asked: Assessment, answer: dict[str, Any], theirs: dict[str, Any]) -> Finding:
    """The first finding that is not a pass, with none of the student's objects in it."""
    found, unchecked = Finding(True, "Every check passes."), copied(answer)
    checker = _Checker(asked, answer, theirs)
    for found in checker.findings():
        if not found.ok:
            break
    else:
        PASSED[asked.exercise] = unchecked
    theirs.update(checker.before)
    verdict = f"{found.verdict}. " if found.verdict and found.attempted else ""
    facts = "\n".join(filter(None, (verdict + found.facts, found.listing)))
    cause = found.cause and found.cause._replace(text=shorten(found.advice, 1000), evidence=())
    plain = Finding(found.ok, shorten(facts, 3000), cause, found.attempted, found.judged)
    return plain._replace(error_line=found.error_line, state=found.verdict)
