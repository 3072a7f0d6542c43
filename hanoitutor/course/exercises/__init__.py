"""The reference and the inputs of each exercise, and what lessons supply out of sight.

Saved notebooks hold these names, such as "recursion.product", so none is changed or removed.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from random import Random
from typing import Any, TypeAlias

from hanoilib.wording import brief
from hanoitutor.checks.comparing import check_function
from hanoitutor.checks.examination import cases_of
from hanoitutor.checks.values import check_answer
from hanoitutor.report import Cause, Finding, without_raising
from hanoitutor.tracing.functions import Args

Check: TypeAlias = Callable[[Any], Finding]
# An exercise is a check, or a drill: values, with tuples for lists, and the advice for each.
Exercises: TypeAlias = dict[str, Check | dict[Any, str]]
RIGHT = ""
# Each has a table `EXERCISES` of checks, and perhaps a table `GIVEN`.
MODULES = [f"{__name__}.{module.name}" for module in iter_modules(__path__)]
# Of the course's own functions, an answer may call only these. The others would do its work.
_OURS = "hanoilib.solvers.", f"{__name__}."
_TOOLS = {"given", "make_grid", "move_count", "tower", "two_disks"}
# Where a tool is the whole answer, and where the lesson's own helper is built on a solver.
_NO_TOOL = {"recursion.move_two": f"{__name__}.first_steps.two_disks"}
_MORE_TOOLS = {"equal_disks.in_order": "hanoilib.solvers.classic"}


def _weight(args: Args) -> int:
    return sum(abs(value) if isinstance(value, int) else len(repr(value)) for value in args)


class Inputs:
    """The chosen inputs, and `count` seeded ones from `make(chance, size)`; smallest first.

    >>> list(Inputs([0, 1], lambda chance, size: 10 * size, largest=3))
    [(0,), (1,), (10,), (20,), (30,)]
    """

    def __init__(
        self,
        chosen: Iterable[Any],
        make: Callable[[Random, int], Any],
        largest: int = 8,
        count: int = 40,
    ) -> None:
        self._chosen, self._make = list(chosen), make
        self._sizes = [1 + number * largest // count for number in range(count)]

    def __iter__(self) -> Iterator[Args]:
        chance = Random(0)
        cases = cases_of([*self._chosen, *(self._make(chance, size) for size in self._sizes)])
        return iter(sorted({repr(case): case for case in cases}.values(), key=_weight))


def some_numbers(chosen: Iterable[int], most: int) -> Inputs:
    return Inputs(chosen, lambda chance, size: chance.randint(1, most), count=8)


def some_text(chance: Random, size: int, letters: str = "abc") -> str:
    return "".join(chance.choices(letters, k=size))


def _entry(name: str, table: str, modules: list[str]) -> Any:
    for module in modules:
        if str(name) in (entries := getattr(import_module(module), table, {})):
            return entries[name]
    raise ValueError(
        f"The course has nothing named {brief(name)}. Leave the name as the lesson gave it. "
        "If you did, the lesson is newer than this hanoilib."
    )


def function(truth: Callable[..., object], inputs: Iterable[Any], **options: Any) -> Check:
    """The check for a function. The options are those of `check_function`."""
    return partial(check_function, expected=truth, inputs=inputs, **options)


recursion = partial(function, recursive=True)


def _check_own_work(name: str, check: Check, answer: Any) -> Finding:
    finding = check(answer)
    ours = {used: used.rpartition(".") for used in finding.uses if used.startswith(_OURS)}
    borrowed = [
        short
        for used, (module, _, short) in ours.items()
        if used == _NO_TOOL.get(name)
        or not (short in _TOOLS or short.startswith("__") or module == _MORE_TOOLS.get(name))
    ]
    if finding.ok and borrowed:
        facts = f"The results are right, but this uses the course's own {min(borrowed)}."
        return Finding(False, f"{facts} The task is to work them out yourself.")
    return finding


def _check_drill(drill: dict[Any, str], answer: Any) -> Finding:
    finding = check_answer(answer, next(key for key in drill if drill[key] == RIGHT))
    known = (advice for wrong, advice in drill.items() if check_answer(answer, wrong).ok)
    advice = next(known, "") if finding.status == "failed" else ""
    return finding.because(Cause("known_mistake", advice) if advice else None)


def named(name: str) -> Check:
    """The check of an exercise: a function from an answer to a Finding.

    >>> named("start.moves")(8).cause.text
    'That is the number of boards. The start is not a move.'
    """
    entry = _entry(name, "EXERCISES", MODULES)
    if isinstance(entry, dict):
        return partial(_check_drill, entry)
    return partial(without_raising, _check_own_work, name, entry)


def given(name: str) -> Any:
    """What a lesson calls or traces without showing its code, such as "inside.hanoi"."""
    return _entry(name, "GIVEN", [*MODULES, "hanoitutor.course.illustrations"])
