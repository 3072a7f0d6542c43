"""The statements that others depend on: those that give their names, or may change their data."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hanoitutor.classroom.statements import Statement, tree_of

# A value, by the place of the statement that made it; or a module's random numbers, by its name.
_Data = int | str
_OUTSIDE = "files and settings"
_NAMES_A_FILE = re.compile(r"""\w\.[A-Za-z]\w{0,4}['"]|\A\s*%%(write)?file""")


def suppliers(parts: Sequence[Statement], wanted: Iterable[int]) -> set[int]:
    """These places, and those of the statements that give them their names."""
    chosen = set(waiting := list(wanted))
    while waiting:
        part = parts[place := waiting.pop()]
        for name in part.needs:
            # A function finds its names only when it is called.
            for above in reversed(range(len(parts) if part.kind == "definition" else place)):
                if name in parts[above].touches and above not in chosen:
                    chosen.add(above)
                    waiting.append(above)
                if name in parts[above].defines and not _facts(parts[above]).branches:
                    break
    return chosen


class _Facts(NamedTuple):
    """What a statement's syntax shows."""

    # What it calls, as in `random.shuffle`, and whether it stores into a value.
    called: tuple[str, ...]
    stores: bool
    # The package that it imports from, and the names that it declares global.
    package: str
    declared: frozenset[str]
    # Whether its names may keep their values, as after an `if`.
    branches: bool
    # Whether its names get something that has no state: a constant, a function, a plain class.
    is_fixed: bool


@lru_cache(maxsize=4096)
def _facts(part: Statement) -> _Facts:
    nodes = list(ast.walk(tree_of(part.code)))
    package, is_fixed, top = "", part.kind == "definition", nodes[1] if nodes[1:] else None
    match top:
        case ast.Import([ast.alias(module)]) | ast.ImportFrom(str(module)):
            package = module.partition(".")[0]
        case ast.Assign(value=ast.Constant()):
            is_fixed = True
        case ast.ClassDef(body=body):
            is_fixed = not any(isinstance(node, ast.Assign) for node in body)
    inner = (node for node in nodes if isinstance(node, ast.Attribute | ast.Subscript))
    return _Facts(
        tuple(ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)),
        any(not isinstance(node.ctx, ast.Load) for node in inner)
        or ast.AugAssign in map(type, nodes),
        package,
        frozenset(name for node in nodes if isinstance(node, ast.Global) for name in node.names),
        part.kind == "other" and hasattr(top, "body"),
        is_fixed,
    )


def _reaches(parts: Sequence[Statement]) -> Iterator[tuple[set[_Data], bool]]:
    """For each statement: the data that it can get at, and whether it may change any."""
    every = list(zip(parts, map(_facts, parts), strict=True))
    packages = {
        name: facts.package for part, facts in every if facts.package for name in part.defines
    }
    called = {call for _, facts in every for call in facts.called}
    seeded = {packages.get(call.partition(".")[0]) for call in called if call.endswith("seed")}
    declared = {name for _, facts in every for name in facts.declared}
    # Our pictures only read, and our checks and traces work on copies.
    readers = {"print", "display", *(name for name in packages if packages[name] == "hanoilib")}
    holds, uses = dict[str, set[_Data]](), dict[str, frozenset[str]]()
    for place, (part, facts) in enumerate(every):
        names, waiting = set[str](), [*part.needs]
        while waiting:
            waiting += uses.get(name := waiting.pop(), frozenset()) - names
            names.add(name)
        reach = set[_Data]().union(*(holds.get(name, ()) for name in names), [place])
        setters = (call for call in facts.called if re.fullmatch(r"[\w.]+\.set\w+", call))
        sets = part.changes & packages.keys() and (facts.stores or any(setters))
        outside = (
            {_OUTSIDE} if sets or _OUTSIDE in reach or _NAMES_A_FILE.search(part.code) else set()
        )
        reach -= outside
        only_reads = readers.issuperset(facts.called)
        is_made_by_us = part.kind == "other" and facts.called and only_reads
        for name in part.defines:
            uses[name] = part.needs if part.kind == "definition" else frozenset()
            if facts.package:
                holds[name] = {facts.package} if facts.package in seeded else set()
            elif is_made_by_us and name in called:
                holds[name], readers = set(), readers | {name}
            else:
                holds[name] = {*outside} if facts.is_fixed and name not in declared else reach
        writes = bool(outside) and part.code.lstrip().startswith("%%")
        acts = part.kind != "definition" and (facts.stores or writes or not only_reads)
        if acts:  # It may put any of these values into any other.
            holds |= {name: held | reach for name, held in holds.items() if held & reach}
        yield reach | outside, acts and "get_ipython" not in part.needs


class Effects:
    """Which statements may change the data of which.

    A call is taken to change all that it can get at: through its arguments, through other names
    for their parts, and through the variables that the notebook's own functions use.

    >>> from hanoitutor.classroom.statements import statements
    >>> parts = statements("a = []; b = []; also = a; fill(also); fill(b); assert a")
    >>> [parts[place].code for place in sorted(Effects(parts).on([5]))]
    ['fill(also)']
    """

    def __init__(self, parts: Sequence[Statement]) -> None:
        self._reaches = list(_reaches(parts))

    def on(self, places: Iterable[int], outside: bool = False) -> set[int]:
        """The places of all that may change what these statements get at, before they run.

        With `outside`, also of all that may write a file or change a library's settings.
        """
        wanted, data, found = set(places), set[_Data]([_OUTSIDE] * outside), set[int]()
        for place in reversed(range(len(self._reaches))):
            reach, acts = self._reaches[place]
            if acts and reach & data:
                found.add(place)
            if place in wanted:
                data |= reach - {_OUTSIDE}
        return found
