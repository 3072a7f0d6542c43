"""A child process under limits, of which no file and no process is left afterwards.

`execute` runs a program once. A `Worker` is a second Python that does one job after another.
"""

import io
import math
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from time import monotonic as clock
from typing import IO, Any, NamedTuple

import psutil

from hanoitutor.worker import Running

MEGABYTE = 2**20
MAX_OUTPUT_BYTES = 16 * MEGABYTE
# Every process of a run inherits this variable, even one that has left its parent.
MARK = "HANOILIB_SCRATCH_FOLDER"
_KEPT_ERROR_BYTES, _MAX_FILE_BYTES, _PIPE_BYTES = 256 * 1024, 64 * MEGABYTE, 4096
# A look at a child costs the machine time too. Most programs end within the first, short pauses.
_FIRST_PAUSE, _PAUSE, _SURVEY_SECONDS = 0.004, 0.015, 0.05
# A longer gap between two looks is the machine's: a closed laptop, or a parent that was paused.
_LONGEST_GAP = 1.0
_READY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
_WORKER_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # A check and its trace must go through a set in the same order.
    "PYTHONDONTWRITEBYTECODE": "",  # Compiling the tutor again would double the time of a check.
    "MPLBACKEND": "Agg",
}


class Limits(NamedTuple):
    """What a run may use: `seconds` of processor time, and `asleep` (by default, twice that)."""

    seconds: float
    megabytes: float
    asleep: float = 0

    @property
    def asleep_seconds(self) -> float:
        return self.asleep or 2 * self.seconds


class CannotJudge(Exception):
    """The machine is at fault, not the program. `listing` is a tool's own words."""

    def __init__(self, facts: str, listing: str = "") -> None:
        super().__init__(facts)
        self.listing = listing


class Overrun(Exception):
    """A worker passed its `limit` of "time", "sleep" or "memory", or had a "crash".

    `title` is that of the learner's code which was running, if any was.
    """

    def __init__(self, limit: str, title: str) -> None:
        self.limit, self.title = limit, title


def _python(code: str, *flags: str) -> list[str]:
    """The command that runs code with this path, since hanoilib may be on it uninstalled."""
    paths = [*map(os.path.abspath, sys.path), str(Path(__file__).resolve().parents[1])]
    start = "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]"
    return [sys.executable, *flags, "-c", f"{start}; {code}", *paths]


def _processes_of(folder: Path, older: Set[int] = frozenset()) -> list[psutil.Process]:
    """The processes started for this folder or one inside it. Those in `older` are skipped."""
    found = []
    for pid in set(psutil.pids()) - older:
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if Path(process.environ().get(MARK, "")).is_relative_to(folder):
                found.append(process)
    return found


def _end_processes(
    folder: Path, older: Set[int] = frozenset(), known: Sequence[psutil.Process] = ()
) -> None:
    """Kill them, and wait. One that is dying no longer shows its mark, so `known` lists those."""
    while survivors := [*known, *_processes_of(folder, older)]:
        for process in survivors:
            with suppress(psutil.Error):
                process.kill()
                for _ in range(1000):
                    if process.status() == psutil.STATUS_ZOMBIE:
                        break
                    time.sleep(0.001)
        known = ()


def clean_up(folder: str, older: Set[int] = frozenset()) -> None:
    """End the folder's processes, and remove it."""
    _end_processes(Path(folder), older)
    # On Windows, a process that has just ended, or a virus scanner, may still hold a file.
    for pause in (0, 0.05, 0.2, 0.5, 1):
        if os.path.exists(folder):
            time.sleep(pause)
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new folder, cleaned up at the end of the block, or when this process dies in any way."""
    scratch = tempfile.TemporaryDirectory(prefix="hanoilib-", ignore_cleanup_errors=True)
    folder, older = os.path.realpath(scratch.name), set(psutil.pids())
    # Its input closes even if we are killed, as when a kernel is restarted.
    code = f"sys.stdin.read(); from {__name__} import clean_up; clean_up({folder!a})"
    with subprocess.Popen(
        _python(code, "-I", "-S", "-B"),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as cleaner:
        try:
            yield Path(folder)
        finally:
            clean_up(folder, older)
            scratch.cleanup()  # This also removes what was made read-only.
            cleaner.kill()


def _held_back(family: list[psutil.Process]) -> bool:
    """Whether a program that makes no progress may be waiting for its turn."""
    if not psutil.LINUX:  # Only Linux tells which threads are ready to run.
        return psutil.cpu_percent() > 90
    for process in family:
        with suppress(psutil.Error):
            if any(psutil.Process(thread.id).status() in _READY for thread in process.threads()):
                return True
    return False


@cache
def _true_seconds() -> float:
    """How long one of psutil's seconds is: 41.7, for an Intel Python on Apple Silicon."""
    times = psutil.Process().cpu_times()
    reported = times.user + times.system
    ratio = time.process_time() / reported if reported else 1
    return ratio if ratio > 10 else 1  # Less may come from a coarse count alone.


class Child:
    """A process and all that it starts, with what they have used together."""

    def __init__(
        self, command: Sequence[str], folder: Path, env: dict[str, str], **options: Any
    ) -> None:
        self._folder, self._others = folder, set(psutil.pids())
        # A kernel sets FORCE_COLOR, which would fill Python's errors with colour codes.
        env = env | dict.fromkeys((MARK, "TMPDIR", "TEMP", "TMP"), str(folder)) | {"NO_COLOR": "1"}
        options |= {"stdout": subprocess.PIPE, "start_new_session": True}
        self.process = subprocess.Popen(command, env=env, **options)
        self.family = [psutil.Process(self.process.pid)]
        self._own_seconds: dict[int, float] = {}
        self._total, self.writes, self._surveyed = 0.0, 0, (clock(), 0.0, 0)
        self.count_afresh()

    def count_afresh(self) -> None:
        """Start from 0. `elapsed` is by the clock, and `asleep` is a part of that."""
        self._uncounted, self.elapsed, self.asleep, self.megabytes = self._total, 0.0, 0.0, 0.0

    @property
    def seconds(self) -> float:
        return self._total - self._uncounted

    def measure(self, printed_bytes: int = 0) -> None:
        resident, of_the_living = 0, 0.0
        for process in self.family:
            with suppress(psutil.Error):
                times = process.cpu_times()
                self._own_seconds[process.pid] = own = times.user + times.system
                of_the_living += own + times.children_user + times.children_system
                resident += process.memory_info().rss
        # One sum misses the children that nobody waited for, the other those too brief to see.
        reported = max(of_the_living, sum(self._own_seconds.values()))
        self._total = max(self._total, reported * _true_seconds())
        self.megabytes = max(self.megabytes, resident / MEGABYTE)
        if clock() - self._surveyed[0] >= _SURVEY_SECONDS:
            self._survey(printed_bytes)

    def _survey(self, printed_bytes: int) -> None:
        """Take the measures that cost too much to take every time."""
        then, total, printed_before = self._surveyed
        self._surveyed = clock(), self._total, printed_bytes
        gap = min(self._surveyed[0] - then, _LONGEST_GAP)
        self.elapsed += gap
        self.family[1:] = _processes_of(self._folder, self._others | {self.process.pid})
        # A program that has filled its pipe is waiting for us.
        progress = self._total > total or printed_bytes - printed_before >= _PIPE_BYTES
        if not progress and not _held_back(self.family):
            self.asleep += gap
        with suppress(psutil.Error, AttributeError, ValueError):  # Not every system counts them.
            self.writes = self.family[0].io_counters().write_count

    def exceeded(self, limits: Limits, printed_bytes: int = 0) -> str:
        """The limit that was passed, if any. Raises CannotJudge if the child gets no turn."""
        over = {
            "memory": self.megabytes > limits.megabytes,
            "output": printed_bytes > MAX_OUTPUT_BYTES,
            "time": self.seconds > limits.seconds,
            "sleep": self.asleep > limits.asleep_seconds,
        }
        if not any(over.values()) and self.elapsed > (patience := 30 * limits.seconds + 30):
            raise CannotJudge(
                f"The machine is too busy to tell. In {patience:g} seconds it gave the run "
                f"only {self.seconds:.2f} s of processor time. Try again later."
            )
        return next((limit for limit in over if over[limit]), "")

    def end(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        _end_processes(self._folder, self._others, self.family[1:])
        self.process.wait()


class Execution(NamedTuple):
    """How a run went. `exceeded` is "time", "sleep", "memory", "output" or empty."""

    output: bytes
    errors: str
    exit_code: int
    seconds: float
    megabytes: float
    writes: int
    exceeded: str

    @property
    def ended_well(self) -> bool:
        return not (self.exceeded or self.exit_code)


class _Drain(threading.Thread):
    """Empties a pipe as it fills, and keeps only its last `keep` bytes."""

    def __init__(self, pipe: IO[bytes] | None, keep: int) -> None:
        super().__init__(daemon=True)
        self.pipe, self.keep, self.total, self.kept = pipe, keep, 0, bytearray()
        self.start()

    def run(self) -> None:
        assert self.pipe
        with self.pipe:
            while chunk := self.pipe.read(1 << 16):
                self.total += len(chunk)
                self.kept += chunk
                del self.kept[: -self.keep]


def _add_backstops(process: psutil.Process, limits: Limits) -> None:
    """Set limits that Linux goes on enforcing if this process is killed."""
    if sys.platform == "linux":
        processor_seconds = int(4 * limits.seconds) + 5
        for limit, most in (
            (psutil.RLIMIT_CPU, processor_seconds),
            (psutil.RLIMIT_FSIZE, _MAX_FILE_BYTES),
            (psutil.RLIMIT_CORE, 0),
        ):
            with suppress(psutil.Error, OSError, ValueError):
                process.rlimit(limit, (most, most))


def execute(
    command: Sequence[str], folder: Path, stdin: str | IO[str], limits: Limits
) -> Execution:
    """Run a command in a scratch folder with this input, until it ends or passes a limit."""
    # PYTHONUNBUFFERED alone makes a right answer four times slower; Java announces its options.
    unwanted = re.compile(r"^PYTHON|(JAVA|TOOL)_OPTIONS$")
    env = {name: value for name, value in os.environ.items() if not unwanted.search(name)}
    env["LC_ALL"] = "C.UTF-8"
    with (folder / "input.txt").open(
        "w", encoding="utf-8", errors="surrogateescape", newline="\n"
    ) as file:
        shutil.copyfileobj(io.StringIO(stdin) if isinstance(stdin, str) else stdin, file)
    with (folder / "input.txt").open("rb") as source:
        streams = {"stdin": source, "stderr": subprocess.PIPE, "bufsize": 0}
        child = Child(command, folder, env, cwd=folder, **streams)
    try:
        output = _Drain(child.process.stdout, MAX_OUTPUT_BYTES)
        errors = _Drain(child.process.stderr, _KEPT_ERROR_BYTES)
        _add_backstops(child.family[0], limits)
        child.measure()  # Always before the poll, which discards an ended program's figures.
        while child.process.poll() is None and not child.exceeded(limits, output.total):
            time.sleep(_FIRST_PAUSE if child.elapsed < 0.5 else _PAUSE)
            child.measure(output.total)
        if sys.platform != "win32" and child.process.returncode == -signal.SIGKILL:
            raise CannotJudge(
                "The run was ended from outside, as when the machine itself has no memory left. "
                "Close other notebooks, and try again."
            )
    finally:
        child.end()
    for drain in (output, errors):
        drain.join(timeout=30)
    printed, exit_code = bytes(output.kept), child.process.returncode
    used = child.seconds, child.megabytes, child.writes, child.exceeded(limits, output.total)
    return Execution(printed, errors.kept.decode(errors="replace"), exit_code, *used)


class Worker(ExitStack):
    """A second Python, until the `with` block ends. It runs in `cwd`, or in a scratch folder."""

    def __init__(self, cwd: str | None = None, cancelled: threading.Event | None = None) -> None:
        super().__init__()
        self._cwd, self._cancelled = cwd, cancelled or threading.Event()
        self._floor = 0.0
        # The last message of each kind that `worker.tell` has sent during a job.
        self.told: dict[str, Any] = {}

    def __enter__(self) -> "Worker":
        with ExitStack() as stack:
            folder = stack.enter_context(scratch_folder())
            command = _python("from hanoitutor.worker import serve; serve()", "-P")
            streams = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            env = os.environ | _WORKER_ENVIRONMENT
            self._child = Child(command, folder, env, cwd=self._cwd or folder, **streams)
            self.push(stack.pop_all())
        self.callback(self._close_pipes)
        self.callback(self._child.end)
        return self

    def _close_pipes(self) -> None:
        for pipe in filter(None, (self._child.process.stdin, self._child.process.stdout)):
            with suppress(OSError):  # A request that the child never read cannot be flushed.
                pipe.close()

    def _converse(self, request: bytes) -> None:
        process: Any = self._child.process
        with suppress(Exception):
            process.stdin.write(request)
            process.stdin.flush()
            while "result" not in self.told and "error" not in self.told:
                kind, value = pickle.load(process.stdout)
                if kind == "running" and not self._floor:
                    self._floor = psutil.Process(value.pid).memory_info().rss / MEGABYTE
                self.told |= {"credit": 0, kind: value}  # A credit is for the present run.

    def call(self, limits: Limits, job: Callable[..., Any], *args: object) -> Any:
        """What `job(*args)` returns or raises there. Raises Overrun or CannotJudge instead.

        Each `worker.running` starts a count against the limits, with memory above what the
        first found in use. Between those, the job may compute for as long as it may sleep.
        """
        child, self.told, counted = self._child, {"running": Running("")}, None
        request = pickle.dumps((job, args))
        talk = threading.Thread(target=self._converse, args=[request], daemon=True)
        talk.start()
        while talk.is_alive():
            if self._cancelled.is_set():
                raise KeyboardInterrupt
            talk.join(_PAUSE)
            running = self.told["running"]
            child.measure()
            if running is not counted:
                child.count_afresh()
            counted, asleep = running, limits.asleep_seconds
            now = Limits(asleep, math.inf, asleep)
            if running.title:
                credit = min(self.told.get("credit", 0), asleep)
                now = Limits(limits.seconds + credit, self._floor + limits.megabytes, asleep)
            if talk.is_alive() and (limit := child.exceeded(now)):
                raise Overrun(limit, running.title)
        if "error" in self.told:
            raise self.told["error"]
        if "result" not in self.told:
            raise Overrun("crash", self.told["running"].title)
        return self.told["result"]
