"""A value as text by its content. An address tells nothing, and differs from run to run."""

import re
import reprlib
from functools import cache
from typing import Any

from hanoilib.wording import brief, in_full, shorten

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def fields(value: object) -> dict[str, Any]:
    """The attributes of an object, whether in a dictionary or in slots."""
    state: Any = object.__getstate__(value)
    return dict((state[0] or {}) | state[1] if isinstance(state, tuple) else state or {})


def has_own_repr(value: object) -> bool:
    return any("__repr__" in vars(kind) for kind in type(value).__mro__[:-1])


class _ByContent(reprlib.Repr):
    def __init__(self, levels: int) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = self.maxset = self.maxdeque = 16
        self.maxstring = self.maxother = 60
        self.maxlevel = levels

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In the order of insertion, as `print` has it."""
        if level <= 0 and x:
            return "{...}"
        pairs = (f"{self.repr1(k, level - 1)}: {self.repr1(x[k], level - 1)}" for k in x)
        shown = [pair for pair, _ in zip(pairs, range(self.maxdict), strict=False)]
        return "{" + ", ".join(shown + ["..."] * (len(x) > self.maxdict)) + "}"

    def repr_instance(self, x: Any, level: int) -> str:
        if isinstance(getattr(x, "__name__", None), str):
            return f"<{type(x).__name__} {x.__name__}>"
        if has_own_repr(x):
            return shorten(_ADDRESS.sub("", repr(x)), self.maxother)
        named = fields(x).items() if level > 0 else ()
        inside = ", ".join(f"{name}={self.repr1(item, level - 1)}" for name, item in named)
        return f"{type(x).__name__}({inside or '...'})"


_by_content = cache(_ByContent)


def glance(value: object, levels: int = 3, width: int = 400) -> str:
    """The start of each part, at a cost that does not grow with the value. It never raises."""
    try:
        return shorten(_by_content(levels).repr(value), width)
    except Exception:
        return brief(value)


def shown(value: object, width: int = 60) -> str:
    """As `brief`, but an object with no `repr` of its own shows its attributes.

    >>> class Link:
    ...     def __init__(self, rest):
    ...         self.rest = rest
    >>> shown([Link(Link(None))])
    '[Link(rest=Link(rest=None))]'
    """
    text = in_full(value)
    return glance(value, 8, width) if _ADDRESS.search(text) else shorten(text, width)
