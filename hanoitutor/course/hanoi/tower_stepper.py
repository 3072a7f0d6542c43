"""`trace`: the stepper, with a board beside the call tree where the run is a Hanoi."""

import re
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

from hanoilib.board import Board
from hanoilib.pictures import boards, canvas
from hanoilib.pictures.boards import parts
from hanoilib.widgets.stage import Message
from hanoilib.widgets.timelines import Listed, Moment
from hanoitutor.course.hanoi.traces import BoardReader
from hanoitutor.tracing.console import as_typed
from hanoitutor.tracing.stepper import BESIDE, Recording, Stepper
from hanoitutor.tracing.steps import record

_PEGS_OF_A_SMALLER_CALL = re.compile(r"(?<=\(n - 1, )[^)]+")


class _TowerRecording(Recording):
    def __init__(self, trace: dict[str, Any]) -> None:
        puzzle = trace.get("puzzle")
        super().__init__(trace, beside=bool(puzzle))
        moves = puzzle["moves"] if puzzle else []
        self._move_steps = [move[0] for move in moves]
        self.telling = self._move_steps or self.telling
        self._timeline = Listed(Board(*puzzle["start"]), (m[1:] for m in moves)) if puzzle else None

    def moment(self, step: int) -> Moment | None:
        made = bisect_right(self._move_steps, step)
        return self._timeline.at(min(made, self._timeline.length)) if self._timeline else None

    def image(self, step: int) -> Image.Image:
        """The tree and the board, with the current call's disks in colour and pegs labelled."""
        if not (moment := self.moment(step)):
            return super().image(step)
        tasks = (self.calls[call]["task"] for call in self.stack(step))
        n, source, target = next(filter(None, tasks), (len(moment.board.disks), "", ""))
        names = {source: "source", target: "target"}
        pegs = tuple(tuple(p._replace(faded=p.size > n) for p in peg) for peg in moment.scene.pegs)
        roles = tuple(names.get(peg, "spare") if source else "" for peg in "ABC")
        board = boards.draw(moment.scene._replace(pegs=pegs, roles=roles), *BESIDE)
        return canvas.tiled([[super().image(step), board]], lift=0.5)

    def drawings(self) -> Message:
        if not self._timeline:
            return super().drawings()
        scene = self._timeline.at(0).scene._replace(roles=("", "", ""))
        return super().drawings() | {"parts": parts(boards.Layout.of(scene, *BESIDE), scene)}

    def data(self) -> Message:
        if not self._timeline:
            return super().data()
        puzzle = {"steps": self._move_steps, "tasks": [call["task"] for call in self.calls]}
        return super().data() | {"puzzle": puzzle | {"reel": self._timeline.reel(0)}}


class TowerStepper(Stepper):
    _SCRIPT, _RECORDING = Path(__file__).parents[1] / "browser/tower.js", _TowerRecording

    @property
    def board(self) -> Board | None:
        """The board at this step, or None if the run is not known to be a Hanoi."""
        moment = self._run.moment(self._position)
        return moment.board if moment else None


def trace(fn: Callable[..., object] | str, *args: object, input: str | None = None) -> TowerStepper:
    """Run `fn(*args)` once, or a whole program given as text, and step through what it did.

    `input` is what it reads, as with input().

    >>> def factorial(n):
    ...     return 1 if n == 0 else n * factorial(n - 1)
    >>> trace(factorial, 4)
    Trace of factorial(4): 5 calls, at most 5 frames on the stack.
    """
    recorded = record(fn, args, BoardReader, None if input is None else as_typed(input))
    # The course's own copy of a function is the answer to an exercise.
    if str(getattr(fn, "__module__", "")).startswith("hanoitutor.course.exercises."):
        rows = recorded["source"]
        recorded["source"] = [[line, _PEGS_OF_A_SMALLER_CALL.sub("…", text)] for line, text in rows]
    return TowerStepper(recorded)
