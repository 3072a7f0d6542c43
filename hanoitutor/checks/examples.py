"""A few inputs with their results, as a reference that knows nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from hanoilib.wording import brief
from hanoitutor.checks.examination import cases_of
from hanoitutor.checks.references import Reference, total_size
from hanoitutor.checks.values import same
from hanoitutor.tracing.console import as_typed
from hanoitutor.tracing.faults import Outcome
from hanoitutor.tracing.functions import Args


def _pairs(examples: object) -> list[Any]:
    entries = examples.items() if isinstance(examples, Mapping) else examples
    pairs: list[Any] = list(entries) if isinstance(entries, Iterable) else [entries]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError(
            "Give a right function and then its inputs, or else examples, such as {3: 6} or "
            f"[([2, 1], [1, 2])]. This check got {brief(examples)} alone."
        )
    if lone := [given for given, result in pairs if result is ...]:
        raise ValueError(f"The example {brief(lone[0])} has no result yet.")
    return pairs


class Examples(Reference):
    """Each result is what a call returns; or, by `ways`, what it prints or leaves in its list."""

    is_partial = True

    def __init__(self, examples: object, ways: Sequence[str], any_order: int) -> None:
        if len(ways) > 1 or "keep" in ways:
            raise ValueError("An example has one result, so gives is return, print or change.")
        pairs = _pairs(examples)
        cases = zip(cases_of(given for given, _ in pairs), pairs, strict=True)
        self._table = sorted(((args, p[1]) for args, p in cases), key=lambda e: total_size(e[0]))
        inputs = [args for args, _ in self._table]
        super().__init__(self.outcome, inputs, ways or ["return"], any_order)

    def outcome(self, args: Args) -> Outcome:
        for known, result in self._table:
            if same(args, known):
                printed = as_typed(str(result)) if "print" in self.ways else ""
                return Outcome(result, printed, (result,))
        raise LookupError

    def other_way(self, gave: Outcome, wanted: Outcome) -> str:
        if gave.value is not None or "return" not in self.ways:
            return ""
        wanted = wanted._replace(printed=as_typed(str(wanted.value)))
        for way, did in ("print", "prints that"), ("change", "leaves that in its argument"):
            if same(self.part(gave, way), self.part(wanted, way)):
                return f'It {did}. If that is its task, add gives="{way}" to the check.'
        return ""

    def outcome_inside(self, args: Args) -> Outcome | None:
        with suppress(LookupError):
            return self.outcome(args)
        return None

    def covers(self, args: Args) -> bool:
        # It could not make a smaller call's change in that call's place.
        return "change" not in self.ways and self.outcome_inside(args) is not None
