"""A fresh IPython in a child process, which runs a student's code and checks the answers."""

import ast
import builtins
import inspect
import linecache
import os
import re
import shutil
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from hanoilib.wording import shorten
from hanoitutor import worker
from hanoitutor.report import Cause, Finding, Report
from hanoitutor.supervisor import CannotJudge, Limits, Overrun, Worker
from hanoitutor.tracing import copies
from hanoitutor.tracing.contents import shown
from hanoitutor.tracing.faults import copied

STATEMENT_SECONDS = 10
# For the course's imports, and behind the limits that the checks and the judge have themselves.
CHECK_SECONDS = 120
MEGABYTES = 1000


class Failed(Exception):
    """The code raised an error. The text is a whole sentence."""


class Halted(Failed):
    """The code did not end, or took Python with it."""


def _no_input(*_: object) -> NoReturn:
    raise Failed("It calls input(), and nobody is there to type while it is checked.")


@cache
def _shell(beside: str) -> Any:
    """The child's IPython. Modules `beside` the notebook may be imported, but must not change."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Minimal"})
    shell: Any = InteractiveShell.instance(config=config, ipython_dir=os.getcwd())
    shell.enable_gui = lambda gui=None: None
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    vars(builtins).update(input=_no_input)
    sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: SIM115
    sys.path += [os.getcwd(), beside]
    sys.dont_write_bytecode = True
    return shell


def _failure(error: BaseException) -> Failed:
    words = shorten(f"It raises {type(error).__name__}: {error}", 300)
    return error if isinstance(error, Failed) else Failed(words)


def _run(beside: str, code: str) -> set[str]:
    shell = _shell(beside)
    worker.tell("running", worker.Running("a statement"))
    before = dict(shell.user_ns)
    result = shell.run_cell(code, silent=True)
    if not result.success:
        raise _failure(result.error_before_exec or result.error_in_exec)
    return {name for name, value in shell.user_ns.items() if before.get(name, shell) is not value}


class Step(NamedTuple):
    """A statement of a scheme. One of the kind "answer" stands for the student's `names`.

    One of the kind "passed" stands for the answer to the earlier exercise whose id is its `code`.
    """

    code: str
    kind: str
    names: frozenset[str]
    # Whether it calls a check or the judge, which have limits of their own.
    patient: bool
    # If not, it runs only because it may change a check's data, and may fail as any example may.
    is_needed: bool


class Assessment(NamedTuple):
    """An exercise's id and steps, and an expression for each name of the answer.

    The `shared` names are the lesson's own, or earlier answers. The answer `uses` names too.
    """

    exercise: str
    steps: Sequence[Step]
    answer: dict[str, str]
    shared: set[str]
    uses: set[str]


# The teacher's imports, bound before a student's code could replace them.
_imported: dict[str, Any] = {"__name__": "__main__"}
# By exercise: the answer that passed, as it was before its checks.
_passed: dict[str, dict[str, Any]] = {}


def _prepare(beside: str, files: dict[str, Path], imports: list[str]) -> None:
    for name, file in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, name)
    _shell(beside)
    copies.keep_the_child()
    for code in imports:
        try:
            exec(code, _imported)
        except Exception as error:
            raise Failed(f"The check needs `{code}`. {_failure(error)}") from None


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
        return Finding(False, facts, Cause("raised", " ".join([*said, str(_failure(error))])))
    if (left := f"_left of {file}:{number}") in values:
        said.append(f"Its left side is {shown(values[left])}.")
    return Finding(False, facts, Cause("assertion", " ".join([*said, *str(error).split()])))


def _findings(
    steps: Sequence[Step], answer: dict[str, Any], theirs: dict[str, Any], shared: set[str]
) -> Iterator[Finding]:
    """What each step finds. The `shared` names have one value here and in `theirs`."""
    names, reported, lent = dict(_imported), list[Finding](), dict[str, Any]()
    for step in steps:
        try:
            with Report.collecting(reported):
                if step.kind == "answer":
                    names |= {name: answer[name] for name in step.names}
                elif step.kind == "passed":
                    names |= copied(_passed.get(step.code, {}))
                else:
                    _do(step, names)
        except BaseException as error:  # Such as SystemExit, or a failure of pytest's.
            reported.append(_raised(step, error))
        # The answer makes its objects from the student's own run of a class.
        # Data goes the other way, so that it is fresh, and the check sees what the answer does.
        rebound = {name for name in lent if names.get(name) is not lent[name]}
        for name in (step.names | rebound) & shared & names.keys():
            if isinstance(theirs.get(name), type):
                names[name] = theirs[name]
            elif not callable(names[name]):
                theirs[name] = lent[name] = names[name]
        lent = {name: theirs[name] for name in lent.keys() & theirs.keys()}
        names |= lent
        yield from reported if step.is_needed else ()
        reported.clear()


def _values(beside: str, answer: dict[str, str]) -> dict[str, Any]:
    try:
        return {name: _shell(beside).ev(code) for name, code in answer.items()}
    except Exception as error:
        raise _failure(error) from None


def _pass_again(beside: str, asked: Assessment) -> None:
    _passed[asked.exercise] = copied(_values(beside, asked.answer))


def _check(beside: str, asked: Assessment) -> Finding:
    """The first finding that is not a pass, with none of the student's objects in it."""
    theirs, found = _shell(beside).user_ns, Finding(True, "Every check passes.")
    worker.tell("running", worker.Running("a check"))
    unchecked = copied(values := _values(beside, asked.answer))
    classes = {name for name in asked.uses if isinstance(theirs.get(name), type)}
    renamed = {name for name, code in asked.answer.items() if code != name}
    shared = (asked.shared | classes) & theirs.keys() - renamed
    before = {name: theirs[name] for name in shared}
    for found in _findings(asked.steps, values, theirs, shared):
        if not found.ok:
            break
    else:
        _passed[asked.exercise] = unchecked
    theirs.update(before)
    verdict = f"{found.verdict}. " if found.verdict and found.attempted else ""
    facts = "\n".join(filter(None, (verdict + found.facts, found.listing)))
    cause = found.cause and found.cause._replace(text=shorten(found.advice, 1000), evidence=())
    plain = Finding(found.ok, shorten(facts, 3000), cause, found.attempted, found.judged)
    return plain._replace(error_line=found.error_line, state=found.verdict)


class Session(ExitStack):
    """One notebook's IPython, started when needed. After a halt it runs again all that worked.

    Its working folder gets copies of the `files`, and the checks get the `imports`.
    """

    def __init__(
        self, beside: Path, files: dict[str, Path], imports: list[str], cancelled: threading.Event
    ) -> None:
        super().__init__()
        self._beside, self._cancelled, self._needs = str(beside), cancelled, (files, imports)
        self._worker: Worker | None = None
        # The memory in use at the first statement is not counted.
        self._worked: list[tuple[Callable[..., object], object]] = [(_run, "pass")]

    def _call(self, seconds: float, job: Callable[..., Any], *args: object) -> Any:
        try:
            if self._worker is None:
                self._worker = self.enter_context(Worker(cancelled=self._cancelled))
                self._call(CHECK_SECONDS, _prepare, *self._needs)
                for done in self._worked:
                    self._call(CHECK_SECONDS, *done)
            return self._worker.call(Limits(seconds, MEGABYTES, seconds), job, self._beside, *args)
        except (Overrun, CannotJudge) as error:
            self._worker = None
            self.close()
            reasons = {
                "crash": "It crashed Python.",
                "memory": f"It was stopped when it had taken {MEGABYTES:,} MB of memory.",
            }
            late = f"It was stopped after {seconds:g} seconds."
            raise Halted(
                reasons.get(error.limit, late) if isinstance(error, Overrun) else error
            ) from None

    def run(self, code: str, patiently: bool) -> set[str]:
        """The names that the code binds. Raises Failed if it raises an error or does not end."""
        bound: set[str] = self._call(CHECK_SECONDS if patiently else STATEMENT_SECONDS, _run, code)
        self._worked.append((_run, code))
        return bound

    def check(self, asked: Assessment) -> Finding:
        """What its steps find. A verdict is in `state`."""
        seconds = CHECK_SECONDS if any(step.patient for step in asked.steps) else STATEMENT_SECONDS
        found: Finding = self._call(seconds, _check, asked)
        self._worked += [(_pass_again, asked)] * found.ok
        return found
