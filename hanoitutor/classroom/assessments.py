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


# An "effect" may change a check's data, and may fail as any example may.
Role = Literal["effect", "needed", "check"]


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
    # The rest are names in the student's run. These are still the lesson's, or earlier answers.
    shared: set[str]
    # Those that the answer uses, and those whose values are sure to be up to date.
    uses: set[str]
    current: set[str]
    # The lesson's data that the student has left as it was, and that the student has not.
    intact: set[str]
    altered: set[str]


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
    """Runs the steps in names of their own, beside `theirs`, which are the student's.

    From the first check on, the `taken` names have the student's values.
    """

    def __init__(
        self, asked: Assessment, answer: dict[str, Any], theirs: dict[str, Any], taken: set[str]
    ) -> None:
        self._asked, self._answer, self._theirs = asked, answer, theirs
        self._names, self._lent = dict(IMPORTED), dict[str, Any]()
        classes = {name for name in asked.uses if isinstance(theirs.get(name), type)}
        renamed = {name for name, code in asked.answer.items() if code != name}
        self._shared = (asked.shared | classes) & theirs.keys() - renamed
        self._before = {x: theirs[x] for x in (self._shared | taken | asked.uses) & theirs.keys()}
        self._taken = taken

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
            elif name in self._answer or not callable(names[name]):
                theirs[name] = lent[name] = names[name]
        self._lent = {name: theirs[name] for name in lent.keys() & theirs.keys()}
        names |= self._lent

    def _take_their_data(self) -> None:
        names, before = self._names, self._before
        data = {name for name in before.keys() & names.keys() if not callable(names[name])}
        # An empty table is there to be filled, so the student's own may stand for it.
        own = data & self._asked.uses - self._shared
        tables = {name for name in own if shown(names[name]) in ("{}", "[]", "set()")}
        names |= {name: before[name] for name in (data & self._taken) | tables}
        self._share(frozenset())

    def _findings(self) -> Iterator[Finding]:
        first = next((step for step in self._asked.steps if step.role == "check"), None)
        for step in self._asked.steps:
            try:
                with Report.collecting(reported := list[Finding]()):
                    if step is first:
                        self._take_their_data()
                    if step.kind == "answer":
                        self._names |= {name: self._answer[name] for name in step.names}
                    elif step.kind == "passed":
                        self._names |= copied(PASSED.get(step.code, {}))
                    else:
                        _do(step, self._names)
            except BaseException as error:  # Such as SystemExit, or a failure of pytest's.
                reported.append(_raised(step, error))
            self._share(step.names)
            yield from reported if step.role != "effect" else ()

    def finding(self) -> Finding:
        """The first finding that is not a pass, or else the last."""
        found = Finding(True, "Every check passes.")
        for found in self._findings():
            if not found.ok:
                break
        self._theirs.update(self._before)
        return found


def _judged(asked: Assessment, answer: dict[str, Any], theirs: dict[str, Any]) -> Finding:
    """A function gets fresh data, and a value the very objects that it was worked out from."""
    if any(map(callable, answer.values())):
        defaults = [
            id(x) for fn in answer.values() for x in getattr(fn, "__defaults__", None) or ()
        ]
        bound = {name for name in asked.shared & asked.uses if id(theirs.get(name)) in defaults}
        return _Checker(asked, answer, theirs, bound).finding()
    held = {name for name in asked.altered if id(theirs.get(name)) in map(id, answer.values())}
    intact, altered = asked.intact & asked.current, (asked.altered & asked.current) | held
    # If the student altered those, it must pass with them and with fresh ones.
    if altered and (spare := copied(answer)) is not answer:
        found = _Checker(asked, answer, theirs, intact | altered).finding()
        return _Checker(asked, spare, theirs, intact).finding() if found.ok else found
    return _Checker(asked, answer, theirs, intact).finding()


def assess(asked: Assessment, answer: dict[str, Any], theirs: dict[str, Any]) -> Finding:
    """What the steps find for these values, with none of the student's objects in it."""
    unchecked = copied(answer)
    if (found := _judged(asked, answer, theirs)).ok:
        PASSED[asked.exercise] = unchecked
    verdict = f"{found.verdict}. " if found.verdict and found.attempted else ""
    facts = "\n".join(filter(None, (verdict + found.facts, found.listing)))
    cause = found.cause and found.cause._replace(text=shorten(found.advice, 1000), evidence=())
    plain = Finding(found.ok, shorten(facts, 3000), cause, found.attempted, found.judged)
    return plain._replace(error_line=found.error_line, state=found.verdict)
