"""What the companion track's pictures are made of: trees, rows and maps, still or in pages."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hanoilib.pictures import canvas
from hanoilib.pictures.canvas import FAINT, INK, MUTED, ORANGE, PAPER, SKY, Canvas, Figure
from hanoilib.widgets.live import Bundle
from hanoilib.widgets.stage import Message, SliderStage
from hanoitutor.tracing.trees import STATES, draw_key, key_width, spread

MAX_WIDTH = 860


class Page(NamedTuple):
    """One step of a run. `words` says what the sheet shows, for a screen reader."""

    caption: str
    sheet: Canvas
    words: str


class Paged(NamedTuple):
    """A function that draws pages. Calling this shows them with a slider."""

    pages: Callable[..., Iterable[Page]]

    def __call__(self, *args: Any, **keywords: Any) -> "Flipbook":
        return Flipbook(list(self.pages(*args, **keywords)))


def still(sheet: Canvas, words: str) -> Figure:
    return Figure(sheet.image(), words)


def new_sheet(width: float, height: float) -> Canvas:
    if max(width, height) > MAX_WIDTH:
        raise ValueError("That is too large for one picture. Try a smaller input.")
    return Canvas(width, height)


class Flipbook(SliderStage):
    """A slider over pages, each of which is a caption, a picture, and the picture in words."""

    _SCRIPT, _UNIT = Path(__file__).parent / "browser/flipbook.js", "page"

    def __init__(self, pages: Sequence[tuple[str, Canvas, str]]) -> None:
        super().__init__()
        self._texts = [(caption, words) for caption, _, words in pages]
        caption, first, _ = pages[0]
        # Pages share most of their elements, so each is sent once, and a page lists their numbers.
        numbers: dict[str, int] = {}
        listed = [
            [numbers.setdefault(element, len(numbers)) for element in sheet.svg_elements()]
            for _, sheet, _ in pages
        ]
        size = {"width": first.width, "height": first.height}
        self._pages = {**size, "elements": list(numbers), "pages": listed}
        self._cover = canvas.bundle(canvas.captioned(first.image(), caption, size=14), repr(self))

    @property
    def length(self) -> int:
        return len(self._texts) - 1

    def __repr__(self) -> str:
        return "\n".join(self._texts[self._position])

    def _picture(self) -> Bundle:
        return self._cover

    def _drawings(self) -> Message:
        return self._pages

    def _data(self) -> Message:
        return {"texts": self._texts}


_TEXT, _HEIGHT, _MARGIN, _CELL = 15, 28, 14, 46
_KEY_HEIGHT = 28


@dataclass(frozen=True, eq=False)
class Branch:
    """A box in a tree. In a run, it is a call, with a caption for its start and its return."""

    label: str
    children: Sequence["Branch"] = ()
    fill: str = PAPER
    result: str = ""
    on_call: str = ""
    on_return: str = ""


def _width(text: str) -> float:
    return max(_HEIGHT, 0.62 * _TEXT * len(text) + 14)


def _box(sheet: Canvas, centre: canvas.Point, width: float, text: str, fill: str) -> None:
    corner = centre[0] - width / 2, centre[1] - _HEIGHT / 2
    sheet.box(corner, (width, _HEIGHT), fill, 5, FAINT if fill == FAINT else MUTED)
    sheet.text(centre, text, _TEXT, canvas.lettering(fill))


def _with_parents(node: Branch, parent: Branch | None) -> Iterator[tuple[Branch, Branch | None]]:
    yield node, parent
    for child in node.children:
        yield from _with_parents(child, node)


def _tree_sheet(
    root: Branch, fills: Mapping[Branch, str], returned: Collection[Branch], key: Mapping[str, str]
) -> Canvas:
    parents = dict(_with_parents(root, None))
    widths = {node: _width(node.label) + 8 for node in parents}
    places = spread(parents, widths, max(key_width(key), 420))
    # A result stands above its box, on the way up to the caller.
    above = 22 if root.result else 0
    at = {
        node: (_MARGIN + left + room / 2, 26 + above + depth * (50 + above / 2))
        for node, (left, room, depth) in places.items()
    }
    height = max(y for _, y in at.values()) + 26 + _KEY_HEIGHT * bool(key)
    sheet = new_sheet(places[root][1] + 2 * _MARGIN, height)
    branches = [
        ((x, y + _HEIGHT / 2), (at[child][0], at[child][1] - _HEIGHT / 2))
        for node, (x, y) in at.items()
        for child in node.children
    ]
    sheet.lines(branches, canvas.WOOD, 1.5)
    for node, (x, y) in at.items():
        _box(sheet, (x, y), _width(node.label), node.label, fills.get(node, node.fill))
        if node.result and node in returned:
            wide = _width(node.result) - 6
            sheet.box((x - wide / 2, y - 34), (wide, 20), SKY, 10)
            sheet.text((x, y - 24), node.result, 14)
    draw_key(sheet, key, height - _KEY_HEIGHT / 2 - 2)
    return sheet


def _tree_words(node: Branch) -> str:
    below = ", ".join(map(_tree_words, node.children))
    return f"{node.label} (below it: {below})" if below else node.label


def tree(root: Branch, key: Mapping[str, str] | None = None) -> Figure:
    return still(_tree_sheet(root, {}, (), key or {}), f"A tree. {_tree_words(root)}.")


def tree_run(root: Branch) -> Iterator[Page]:
    """A page for each call and each return, in the order in which Python makes them."""
    stack: list[Branch] = []
    finished: list[Branch] = []
    key = STATES | ({"result": SKY} if root.result else {})

    def page(caption: str) -> Page:
        fills = dict.fromkeys(finished, FAINT) | dict.fromkeys(stack, ORANGE)
        fills |= dict.fromkeys(stack[-1:], INK)
        words = f"On the stack: {'; '.join(node.label for node in stack) or 'nothing'}."
        return Page(caption, _tree_sheet(root, fills, finished, key), words)

    def visit(node: Branch) -> Iterator[Page]:
        stack.append(node)
        yield page(node.on_call)
        for child in node.children:
            yield from visit(child)
        finished.append(stack.pop())
        yield page(node.on_return)

    return visit(root)


class Cell(NamedTuple):
    """A box in a row, with a word above it."""

    text: str
    fill: str = PAPER
    above: str = ""


def row(cells: Sequence[Cell], key: Mapping[str, str]) -> Canvas:
    """A list, with the position under each item."""
    sheet = new_sheet(max(len(cells) * _CELL, key_width(key)) + 2 * _MARGIN, 120)
    for position, cell in enumerate(cells):
        x = _MARGIN + (position + 0.5) * _CELL
        sheet.text((x, 20), cell.above, 13, bold=True)
        _box(sheet, (x, 48), _CELL - 4, cell.text, cell.fill)
        sheet.text((x, 75), str(position), 12, MUTED)
    draw_key(sheet, key, 104)
    return sheet


def streets(
    crossings: Sequence[Sequence[tuple[str, str]]], key: Mapping[str, str], axes: bool
) -> Canvas:
    """Rows of crossings, each with a text and a colour. North is at the top."""
    block, rows, columns = 72, len(crossings), len(crossings[0])
    xs = [40 + 64 * axes + column * block for column in range(columns)]
    ys = [32 + row * block * 0.85 for row in range(rows)]
    sheet = new_sheet(max(xs[-1] + 40, 440), ys[-1] + 60 + 26 * axes)
    for east, x in enumerate(xs * axes):
        sheet.text((x, ys[-1] + 34), f"east {east}", 14, MUTED)
    for north, y in enumerate(ys[::-1] * axes):
        sheet.text((_MARGIN, y), f"north {north}", 14, MUTED, align="left")
    sheet.lines([((xs[0], y), (xs[-1], y)) for y in ys], canvas.WOOD, 3)
    sheet.lines([((x, ys[0]), (x, ys[-1])) for x in xs], canvas.WOOD, 3)
    for y, row in zip(ys, crossings, strict=True):
        for x, (text, fill) in zip(xs, row, strict=True):
            sheet.dot((x, y), 20, fill, edge=MUTED)
            sheet.text((x, y), text, 15, canvas.lettering(fill))
    draw_key(sheet, key, sheet.height - 18)
    return sheet


def squares(fills: Mapping[canvas.Point, str]) -> Canvas:
    """Unit squares, each given by its lower left corner. They are scaled to fill the picture."""
    left, low = min(x for x, _ in fills), min(y for _, y in fills)
    side = 288 / (1 + max(max(x - left, y - low) for x, y in fills))
    sheet = new_sheet(320, 320)
    for (x, y), fill in fills.items():
        sheet.box((16 + (x - left) * side, 304 - (y - low + 1) * side), (side, side), fill)
    return sheet
