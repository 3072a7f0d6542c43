"""A fresh IPython in a child process, which runs a student's code and checks the answers."""

import builtins
import os
import pickle
import shutil
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from hanoitutor import worker
from hanoitutor.classroom.assessments import IMPORTED, PASSED, Assessment, Failed, assess, failure
from hanoitutor.report import Finding
from hanoitutor.supervisor import CannotJudge, Limits, Overrun, Worker
from hanoitutor.tracing import copies
from hanoitutor.tracing.faults import copied

STATEMENT_SECONDS = 10
# For the course's imports, and behind the limits that the checks and the judge have themselves.
CHECK_SECONDS = 120
MEGABYTES = 1000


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


def _state(value: object) -> object:
    """What differs once the value is changed. To draw random numbers changes nobody's data."""
    try:
        return "random" in type(value).__module__ or hash(pickle.dumps(value))
    except Exception:
        return object()


def _run(beside: str, code: str, watched: Iterable[str] = ()) -> set[str]:
    shell = _shell(beside)
    worker.tell("running", worker.Running("a statement"))
    before = dict(shell.user_ns)
    states = {name: _state(before[name]) for name in watched if name in before}
    result = shell.run_cell(code, silent=True)
    if not result.success:
        raise failure(result.error_before_exec or result.error_in_exec)
    bound = {name for name, value in shell.user_ns.items() if before.get(name, shell) is not value}
    return bound | {name for name in states if _state(before[name]) != states[name]}


def _prepare(beside: str, files: dict[str, Path], imports: list[str]) -> None:
    for name, file in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, name)
    _shell(beside)
    copies.keep_the_child()
    for code in imports:
        try:
            exec(code, IMPORTED)
        except Exception as error:
            raise Failed(f"The check needs `{code}`. {failure(error)}") from None


def _values(beside: str, answer: dict[str, str]) -> dict[str, Any]:
    try:
        return {name: _shell(beside).ev(code) for name, code in answer.items()}
    except Exception as error:
        raise failure(error) from None


def _pass_again(beside: str, asked: Assessment) -> None:
    PASSED[asked.exercise] = copied(_values(beside, asked.answer))


def _check(beside: str, asked: Assessment) -> Finding:
    worker.tell("running", worker.Running("a check"))
    return assess(asked, _values(beside, asked.answer), _shell(beside).user_ns)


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

    def run(self, code: str, patiently: bool, watched: Iterable[str] = ()) -> set[str]:
        """The names that the code binds, and the `watched` ones whose values it changes.

        Raises Failed if it raises an error or does not end.
        """
        seconds = CHECK_SECONDS if patiently else STATEMENT_SECONDS
        bound: set[str] = self._call(seconds, _run, code, watched)
        self._worked.append((_run, code))
        return bound

    def check(self, asked: Assessment) -> Finding:
        """What its steps find. A verdict is in `state`."""
        seconds = CHECK_SECONDS if any(step.patient for step in asked.steps) else STATEMENT_SECONDS
        found: Finding = self._call(seconds, _check, asked)
        self._worked += [(_pass_again, asked)] * found.ok
        return found
