"""Trees of calls: their labels, their layout, and their still picture."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar
from unicodedata import east_asian_width

from PIL import Image

from hanoilib.pictures import canvas
from hanoilib.pictures.canvas import FAINT, INK, MUTED, ORANGE, PAPER, WOOD, Canvas
from hanoilib.wording import shorten

BOX_HEIGHT = 22
_FONT_SIZE, _GAP, _MARGIN, _LEGEND_HEIGHT = 12, 3, 6, 24
# They differ in lightness, so they can be told apart without colour.
STATES = {"active": INK, "waiting": ORANGE, "finished": FAINT, "not yet called": PAPER}
Key = TypeVar("Key")


class Labelled(NamedTuple):
    """A call. Its labels run from long to short, each as it reads before and after the return."""

    call: int
    parent: int | None
    labels: Sequence[tuple[str, str]]


class Placed(NamedTuple):
    """A call in its place. It and the calls below it lie between `left` and `right`."""

    call: int
    parent: int | None
    left: int
    right: int
    top: int
    width: int
    label: str
    finished_label: str


def _width(label: tuple[str, str]) -> int:
    """About how many pixels a label takes. The browser chooses the font."""

    def ems(letter: str) -> float:
        wide = east_asian_width(letter) in "WF" or letter in "→…"
        return 1 if wide else 0.38 if letter in " ,.'()[]il" else 0.65

    return round(_FONT_SIZE * max(sum(map(ems, text)) for text in label)) + 7


def spread(
    parents: Mapping[Key, Key | None], widths: Mapping[Key, float], least: float
) -> dict[Key, tuple[float, float, int]]:
    """The left edge, room and depth of each node, in a tree at least so wide. Parents come first.

    >>> spread({"a": None, "b": "a", "c": "a"}, {"a": 1, "b": 1, "c": 3}, 8)
    {'a': (0.0, 8, 0), 'b': (0.0, 2.0, 1), 'c': (2.0, 6.0, 1)}
    """
    below, needed = defaultdict[Key | None, float](float), {}
    for node in reversed(list(parents)):
        needed[node] = max(below[node], widths[node])
        below[parents[node]] += needed[node]
    places, free = dict[Key, tuple[float, float, int]](), dict[Key, float]()
    for node, parent in parents.items():
        if parent is None:
            places[node] = 0.0, max(needed[node], least), 0
        else:
            _, room, depth = places[parent]
            places[node] = free[parent], room * needed[node] / below[parent], depth + 1
            free[parent] += places[node][1]
        free[node] = places[node][0]
    return places


def arrange(calls: Sequence[Labelled], width: int, height: int) -> list[Placed]:
    """Place the calls in this room, or in more where even the shortest labels need it."""
    widths = {call: _width(labels[-1]) + _GAP for call, _, labels in calls}
    places = spread({call: parent for call, parent, _ in calls}, widths, width - 2 * _MARGIN)
    deepest = max(1, *(depth for _, _, depth in places.values()))
    pitch = min(46, max(28, (height - BOX_HEIGHT - 2 * _MARGIN) // deepest))
    nodes = []
    for call, parent, labels in calls:
        left, room, depth = places[call]
        label = next((text for text in labels if _width(text) + _GAP <= room), labels[-1])
        sides = round(_MARGIN + left), round(_MARGIN + left + room)
        wide = min(_width(label) + 8, int(room) - _GAP)
        nodes.append(Placed(call, parent, *sides, _MARGIN + depth * pitch, wide, *label))
    return nodes


def key_width(key: Mapping[str, str]) -> float:
    return sum(40 + 7 * len(name) for name in key)


def draw_key(sheet: Canvas, key: Mapping[str, str], y: float) -> None:
    """Draw what each colour means, in one line."""
    x = 14
    for name, fill in key.items():
        sheet.box((x, y - 6), (16, 12), fill, 3, MUTED)
        sheet.text((x + 22, y), name, 13, MUTED, align="left")
        x += 40 + 7 * len(name)


def draw(
    nodes: Sequence[Placed], states: Mapping[int, str], width: int, height: int
) -> Image.Image:
    """As much of the tree as fits around the active call."""
    by_call = {node.call: node for node in nodes}
    active = next(node for node in nodes if states[node.call] == "active")
    right = nodes[0].right + _MARGIN
    left = max(0, min((active.left + active.right - width) / 2, right - width))
    top = max(0, active.top + BOX_HEIGHT + _MARGIN - height)
    beside = [node for node in nodes if left < node.right and node.left < left + width]
    shown = [node for node in beside if top <= node.top <= top + height - BOX_HEIGHT]

    def corner(node: Placed) -> tuple[float, float]:
        """The middle of the upper edge."""
        return (node.left + node.right) / 2 - left, node.top - top

    sheet = Canvas(width, height + _LEGEND_HEIGHT)
    ends = [(corner(by_call[n.parent]), corner(n)) for n in shown if n.parent is not None]
    sheet.lines([((x, y + BOX_HEIGHT), end) for (x, y), end in ends], WOOD, 1)
    for node in shown:
        (x, y), state = corner(node), states[node.call]
        fill, edge = STATES[state], INK if state in ("active", "waiting") else FAINT
        sheet.box((x - node.width / 2, y), (node.width, BOX_HEIGHT), fill, 4, edge)
        label = node.finished_label if state == "finished" else node.label
        colour = MUTED if fill == PAPER else canvas.lettering(fill)
        sheet.text((x, y + BOX_HEIGHT / 2), label, _FONT_SIZE, colour)
    draw_key(sheet, STATES, height + _LEGEND_HEIGHT / 2)
    return sheet.image()


# One of the calls in a recorded trace.
Recorded: TypeAlias = dict[str, Any]

_LONGEST_ARGUMENTS, _LONGEST_RESULT = 24, 14
_COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}


def _written(name: str, value: str) -> str:
    """An argument as a call has it: the values in `*args` stand by themselves."""
    if name.startswith("**"):
        return "" if value == "{}" else f"**{value}"
    return value[1:-1].removesuffix(",") if name.startswith("*") else value


def recorded_text(call: Recorded) -> str:
    values = (shorten(_written(*argument), 40) for argument in call["arguments"])
    text = f"{call['name']}({', '.join(filter(None, values))})"
    return text if call["name"].isidentifier() or call["arguments"] else str(call["name"])


def _callers(calls: Sequence[Recorded], call: Recorded) -> Iterator[int]:
    while call["parent"] is not None:
        yield call["parent"]
        call = calls[call["parent"]]


def _functions_shown(calls: Sequence[Recorded]) -> set[str]:
    """The names of the recursive functions, or of all if none is, so that the tree stands clear."""
    recursive = set()
    for call in calls:
        if any(calls[caller]["name"] == call["name"] for caller in _callers(calls, call)):
            recursive.add(call["name"])
    return (recursive or {call["name"] for call in calls}) - _COMPREHENSIONS


def _names_shown(calls: Sequence[Recorded]) -> list[str]:
    """The parameters that differ between these calls, or else the outer variables that do.

    The longest go if room is short.
    """
    shown: list[str] = []
    for kind in ("arguments", "outer"):
        values = defaultdict(set)
        for name, value in (pair for call in calls for pair in call[kind]):
            values[name].add(value)
        if shown := [name for name in values if len(values[name]) > 1]:
            break
    else:
        values = defaultdict(set, {name: {value} for name, value in calls[0]["arguments"]})
        shown = list(values)
    length = {name: max(map(len, values[name])) + 2 for name in shown}
    while len(shown) > 1 and sum(map(length.__getitem__, shown)) > _LONGEST_ARGUMENTS + 2:
        shown.remove(max(shown, key=length.__getitem__))
    return shown


def _labels(call: Recorded, parameters: list[str], named: bool) -> list[tuple[str, str]]:
    if "labels" in call:
        return [(text, text) for text in call["labels"]]
    written = {name: _written(name, value) for name, value in call["outer"] + call["arguments"]}
    shown = {k: shorten(text, _LONGEST_ARGUMENTS) for k, text in written.items() if k in parameters}
    values = ", ".join(shown.values())
    whole = f"{call['name']}({values})" if shown else recorded_text(call)
    if list(shown) == [name for name, _ in call["arguments"]]:
        long = whole
    else:
        long = ", ".join(f"{name}={value}" for name, value in shown.items()) or whole
        long = f"{call['name']}: {long}" if named and shown else long
    short = values.replace(", ", ",") or long
    texts = [long, whole if named and call["arguments"] else short]
    result = "" if call["result"] in (None, "None") else shorten(call["result"], _LONGEST_RESULT)
    return [(text, f"{text} → {result}" if result else text) for text in texts]


def labelled_calls(calls: Sequence[Recorded]) -> list[Labelled]:
    names = _functions_shown(calls)
    shown = {k: call for k, call in enumerate(calls) if k == 0 or call["name"] in names}
    parameters = {
        name: _names_shown([call for call in shown.values() if call["name"] == name])
        for name in names | {calls[0]["name"]}
    }
    return [
        Labelled(
            k,
            next((caller for caller in _callers(calls, call) if caller in shown), 0) if k else None,
            _labels(call, parameters[call["name"]], names != {call["name"]}),
        )
        for k, call in shown.items()
    ]
