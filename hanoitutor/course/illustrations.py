"""The pictures that lessons ask for by name. They are apart, so that no check loads matplotlib."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from hanoilib.pictures import canvas
from hanoilib.pictures.canvas import FAINT, GREEN, INK, ORANGE, PAPER, SKY, Figure
from hanoilib.wording import brief, plural, whole_number
from hanoitutor.course import diagrams, searches
from hanoitutor.course.diagrams import Branch, Cell, Page, Paged, row, still, tree, tree_run
from hanoitutor.course.exercises import beyond_hanoi
from hanoitutor.course.exercises.beyond_hanoi import Crossings, Grid
from hanoitutor.course.exercises.own_problem import quarter_number
from hanoitutor.course.hanoi.tower_stepper import TowerStepper, trace
from hanoitutor.course.hanoi.traces import BoardReader
from hanoitutor.tracing import grids
from hanoitutor.tracing.steps import record

_KEPT, _MOST_BITS = 53, 70
_MARGIN, _PITCH = 12, 12


def _up_to(most: int, n: int, least: int = 0, what: str = "numbers") -> int:
    if whole_number(n, "The number", least=least) > most:
        raise ValueError(f"This picture is drawn for {what} up to {most}.")
    return n


def _draw_bits(sheet: canvas.Canvas, top: int, bits: str, kept: int) -> None:
    for place, bit in enumerate(bits):
        if bit != " ":
            left = _MARGIN + _PITCH * place
            fill = {"0": FAINT, "1": canvas.BLUE}[bit] if place < kept else ORANGE
            sheet.box((left, top), (_PITCH - 1, 24), fill, radius=2)
            sheet.text((left + (_PITCH - 1) / 2, top + 12), bit, 13, canvas.lettering(fill))


def as_float(number: int) -> Figure:
    """The bits of a number, above those of the nearest float."""
    exact = whole_number(number, "The number", least=1)
    if exact.bit_length() > _MOST_BITS:
        raise ValueError(f"The picture has room only for numbers below 2**{_MOST_BITS}.")
    rounded = int(float(exact))
    places = rounded.bit_length()
    upper, lower = f"{exact:{places}b}", f"{rounded:b}"
    right = _MARGIN + _PITCH * max(places, 30)

    sheet = canvas.Canvas(right + _MARGIN, 164)
    sheet.text((_MARGIN, 17), f"As an int: {exact:,}", 14, align="left")
    _draw_bits(sheet, 30, upper, places)
    sheet.text((_MARGIN, 79), f"As a float: {rounded:,}", 14, align="left")
    _draw_bits(sheet, 92, lower, _KEPT)
    end = _MARGIN + _PITCH * min(places, _KEPT) - 1
    sheet.lines([[(_MARGIN, 122), (_MARGIN, 130), (end, 130), (end, 122)]], INK, 1.2)
    sheet.text((_MARGIN, 146), f"A float keeps at most {_KEPT} bits.", 14, align="left")
    if places > _KEPT:
        sheet.text((right, 146), "The rest become 0.", 14, align="right")
    return Figure(sheet.image(), f"As an int:  {upper}\nAs a float: {lower}")


def draw_list(items: list[Any]) -> Figure:
    if not items:
        raise ValueError("An empty list has no first item. Give a list with something in it.")
    cells = [Cell(str(items[0]), ORANGE), *(Cell(str(item), SKY) for item in items[1:])]
    key = {"items[0], the first": ORANGE, "items[1:], the rest": SKY}
    return still(row(cells, key), f"The first item is {items[0]}, and the rest is {items[1:]}.")


def _list_node(data: Any) -> Branch:
    if isinstance(data, list):
        return Branch(str(data), list(map(_list_node, data)), SKY)
    return Branch(str(data))


def _folder_node(name: str, content: Any) -> Branch:
    if isinstance(content, dict):
        return Branch(name, [_folder_node(*entry) for entry in content.items()], SKY)
    return Branch(f"{name}: {content}")


def _binary_node(node: Any) -> Branch:
    if node is None:
        return Branch("None", fill=FAINT)
    return Branch(str(node.value), [_binary_node(node.left), _binary_node(node.right)], SKY)


def draw_tree(data: Any) -> Figure:
    if isinstance(data, dict):
        return tree(_folder_node("home", data), {"folder": SKY, "file, with its size": PAPER})
    return tree(_list_node(data), {"list": SKY, "number": PAPER})


def _counting(data: Any) -> Branch:
    starts, count = f"The call for {data} starts", len(beyond_hanoi.flatten(data))
    if not isinstance(data, list):
        base = f"{starts}. It is not a list, so this is a base case."
        return Branch(str(data), (), PAPER, "1", base, f"The call for {data} returns 1.")
    ends = f"The loop over {data} has ended. Its call returns {count}."
    captions = f"{starts}, with its own count of 0.", ends
    return Branch(str(data), list(map(_counting, data)), PAPER, str(count), *captions)


MAX_SQUARES = 4096


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))


def _halves(numbers: list[int]) -> list[list[int]]:
    middle = len(numbers) // 2
    return [numbers[:middle], numbers[middle:]] if middle else []


def _halved(numbers: list[int]) -> Branch:
    return Branch(_listed(numbers), list(map(_halved, _halves(numbers))), SKY)


def _sorting(numbers: list[int]) -> Branch:
    halves = _halves(numbers)
    if halves:
        left, right = map(sorted, halves)
        on_call = f"The call for {numbers} starts, and cuts it in two."
        on_return = f"Merge {left} and {right}, and return {sorted(numbers)}."
    else:
        on_call = f"The call for {numbers} starts. This is a base case."
        on_return = f"{numbers} is already sorted, so return it."
    children, result = list(map(_sorting, halves)), _listed(sorted(numbers))
    return Branch(_listed(numbers), children, result=result, on_call=on_call, on_return=on_return)


def _searching(numbers: list[int], wanted: int) -> Iterator[Page]:
    if list(numbers) != sorted(numbers):
        raise ValueError("Binary search needs a list that is sorted from small to large.")
    low, high, looks = 0, len(numbers) - 1, 0

    def page(caption: str, middle: int | None = None) -> Page:
        names = {low: "low", high: "high"} if low != high else {low: "low, high"}
        fills = dict.fromkeys(range(low, high + 1), SKY) | {middle: ORANGE}
        cells = [Cell(str(n), fills.get(i, FAINT), names.get(i, "")) for i, n in enumerate(numbers)]
        key = {"still possible": SKY, "the middle": ORANGE, "thrown away": FAINT}
        return Page(caption, row(cells, key), f"Still possible: {numbers[low : high + 1]}.")

    yield page(f"Is {wanted} in the list? It could be at any position.")
    while low <= high:
        middle, looks = (low + high) // 2, looks + 1
        seen = numbers[middle]
        if seen == wanted:
            yield page(f"Look {looks}: the middle number is {seen}. Found!", middle)
            return
        if seen < wanted:
            yield page(f"Look {looks}: {seen} is too small, like all numbers before it.", middle)
            low = middle + 1
        else:
            yield page(f"Look {looks}: {seen} is too large, like all numbers after it.", middle)
            high = middle - 1
        yield page(f"The smaller job has {plural(high - low + 1, 'number')}.")
    yield page(f"Now low is {low} and high is {high}. Nothing is left, so {wanted} is not there.")


def _pattern(places: Iterable[canvas.Point]) -> canvas.Canvas:
    return diagrams.squares(dict.fromkeys(places, canvas.BLUE))


def draw_squares(squares: Any) -> Figure | None:
    """A picture of squares at places (x, y). For a blank exercise's result, only a hint."""
    try:
        places = {(float(x), float(y)) for x, y in squares}
    except (TypeError, ValueError):
        places = set()
    if not places:
        print(f"Nothing to draw yet: this needs a list of places (x, y), not {brief(squares)}.")
        return None
    if len(places) > MAX_SQUARES:
        raise ValueError(f"A picture holds at most {MAX_SQUARES:,} squares. Try a smaller size.")
    return still(_pattern(places), f"A pattern of {plural(len(places), 'small square')}.")


def draw_triangle(size: int) -> Figure:
    places = beyond_hanoi.triangle(0, 0, _up_to(32, size, what="sizes"))
    lines = [
        "".join("#" if (x, y) in places else "." for x in range(size - y))
        for y in reversed(range(size))
    ]
    return still(_pattern(places), "\n".join(["A triangle with holes:", *lines]))


MAX_PATHS = 16


def draw_choices(options: str, n: int) -> Figure:
    if whole_number(n, "The number of choices") > 4 or len(options) ** n > MAX_PATHS:
        raise ValueError(f"This tree is drawn for up to 4 choices and {MAX_PATHS} paths.")

    def node(chosen: list[str]) -> Branch:
        children = [node([*chosen, option]) for option in options if len(chosen) < n]
        return Branch("".join(chosen) or "start", children)

    return tree(node([]))


def _squares_of(grid: list[list[str]]) -> list[list[str]]:
    if len(set(map(len, grid))) != 1 or max(len(grid), len(grid[0])) > 22:
        raise ValueError("A grid needs 1 to 22 rows of the same length, which is 22 at most.")
    return [list(map(str, line)) for line in grid]


def draw_grid(grid: Grid) -> Figure:
    rows = _squares_of(grid)
    return still(grids.draw(rows), "\n".join(map("".join, rows)))


def _two_grids(gave: Any, wanted: Any) -> Iterator[tuple[canvas.Canvas, str]]:
    got, right = map(_squares_of, (gave, wanted))
    marked = {
        (r, c) for r, line in enumerate(got) for c, text in enumerate(line) if text != right[r][c]
    }
    yield grids.draw(got, marked=marked), "Your grid. Orange differs."
    yield grids.draw(right, marked=marked), "The right grid."


def _two_patterns(gave: Any, wanted: Any) -> Iterator[tuple[canvas.Canvas, str]]:
    got, right = ({(x, y) for x, y in places[:MAX_SQUARES]} for places in (gave, wanted))
    frame = dict.fromkeys(got ^ right, PAPER) | dict.fromkeys(got & right, canvas.BLUE)
    yield (
        diagrams.squares(frame | dict.fromkeys(got - right, ORANGE)),
        "Yours. Any orange is extra.",
    )
    yield (
        diagrams.squares(frame | dict.fromkeys(right - got, ORANGE)),
        "The right one. You lack the orange.",
    )


def draw_difference(gave: Any, wanted: Any) -> Figure:
    """A wrong grid, or a wrong list of places, beside the right one."""
    pair = _two_grids if isinstance(wanted[0][0], str) else _two_patterns
    images = [canvas.captioned(sheet.image(), words, 15) for sheet, words in pair(gave, wanted)]
    return Figure(
        canvas.tiled([images]), "Your result beside the right one, with the difference marked."
    )


def _with_hidden_code(
    search: Callable[..., object], grid: list[list[str]], *args: int
) -> TowerStepper:
    """A stepper for a search that the learner is still to write."""
    data = record(search, (Grid(_squares_of(grid)), *args), BoardReader)
    data["source"] = [[line, "…" if line > 1 else text] for line, text in data["source"]]
    return TowerStepper(data)


Asked = TypeVar("Asked")


def _repeats(
    top: Asked, label: Callable[[Asked], str], smaller: Callable[[Asked], list[Asked]]
) -> Figure:
    seen: set[Asked] = set()

    def node(call: Asked) -> Branch:
        fill = ORANGE if call in seen else PAPER
        seen.add(call)
        return Branch(label(call), list(map(node, smaller(call))), fill)

    return tree(node(top), {"a new call": PAPER, "the same as an earlier call": ORANGE})


def draw_repeats(n: int) -> Figure:
    return _repeats(_up_to(6, n), "fib({})".format, lambda k: [k - 1, k - 2] if k > 1 else [])


def draw_hanoi_repeats(disks: int) -> Figure:
    def smaller(call: tuple[int, str, str, str]) -> list[tuple[int, str, str, str]]:
        n, source, target, spare = call
        return [(n - 1, source, spare, target), (n - 1, spare, target, source)] if n > 1 else []

    top = _up_to(4, disks, least=1), "A", "C", "B"
    return _repeats(top, lambda call: "{} {}→{}".format(*call), smaller)


def _remembering(top: int) -> Iterator[Page]:
    known: dict[int, int] = {}

    def node(n: int) -> Branch:
        children = []
        if n <= 1:
            on_call, on_return = f"The call for {n} is a base case.", f"That call returns {n}."
        elif n in known:
            on_call = f"The answer for {n} is known. No smaller calls are needed."
            on_return = f"That call returns {known[n]}, from the dictionary."
        else:
            children = [node(n - 1), node(n - 2)]
            known[n] = sum(int(child.result) for child in children)
            on_call = f"The answer for {n} is not known yet."
            on_return = f"Store {known[n]}, and return it. Now known is {known}."
        result = str(known.get(n, n))
        return Branch(f"n = {n}", children, result=result, on_call=on_call, on_return=on_return)

    return tree_run(node(_up_to(8, top)))


def _filling_a_table(n: int) -> Iterator[Page]:
    table, size = [0, 1], _up_to(16, n, least=2) + 1

    def page(caption: str, fills: dict[int, str]) -> Page:
        cells = [Cell(str(entry), fills.get(i, FAINT)) for i, entry in enumerate(table)]
        cells += [Cell("")] * (size - len(table))
        return Page(caption, row(cells, {"looked up": SKY, "new": ORANGE}), f"The table: {table}.")

    yield page("The two base cases are the first entries.", {0: ORANGE, 1: ORANGE})
    for i in range(2, size):
        table.append(table[i - 1] + table[i - 2])
        caption = f"Entry {i} is {table[i - 2]} + {table[i - 1]} = {table[i]}."
        yield page(caption, {i - 2: SKY, i - 1: SKY, i: ORANGE})


def _crossings(east: int, north: int, closed: Crossings) -> list[list[tuple[str, str]]]:
    """Rows of the counts of routes between (0, 0) and each crossing. (0, 0) is at the top left."""

    def crossing(place: tuple[int, int]) -> tuple[str, str]:
        if place in closed:
            return "×", INK
        fill = {(east, north): ORANGE, (0, 0): GREEN}.get(place, PAPER)
        return str(beyond_hanoi.open_routes(*place, tuple(closed))), fill

    columns, rows = range(_up_to(6, east) + 1), range(_up_to(6, north) + 1)
    return [[crossing((e, n)) for e in columns] for n in rows]


def _city(rows: list[list[tuple[str, str]]], key: dict[str, str], words: str, axes: bool) -> Figure:
    lines = [" ".join(text for text, _ in line) for line in rows]
    sheet = diagrams.streets(rows, key | {"closed": INK}, axes)
    return still(sheet, "\n".join([f"{words}, and × is closed.", *lines]))


def draw_routes(east: int, north: int, closed: Crossings) -> Figure:
    words = "Routes to each crossing. The start is at the bottom left"
    rows = _crossings(east, north, closed)[::-1]
    return _city(rows, {"start": GREEN, "home": ORANGE}, words, axes=True)


def draw_streets(east: int, north: int, closed: Crossings) -> Figure:
    """For copies of edition 2, which name a crossing by the streets that are still to walk."""
    words = "Routes from each crossing. Home is at the top right"
    rows = [row[::-1] for row in _crossings(east, north, closed)]
    return _city(rows, {"start": ORANGE, "home, in the north-east": GREEN}, words, axes=False)


def draw_quarters(n: int) -> Figure:
    side = range(2 ** _up_to(3, n))
    rows = [[str(quarter_number(n, row, column)) for column in side] for row in side]
    half = len(side) / 2
    marked = {(row, column) for row in side for column in side if (row < half) == (column < half)}
    return still(grids.draw(rows, 44, marked), "\n".join(map(" ".join, rows)))


GIVEN = {
    "big_towers_pictures.as_float": as_float,
    "nested_pictures.draw_list": draw_list,
    "nested_pictures.draw_tree": draw_tree,
    "nested_pictures.watch_counting": Paged(lambda data: tree_run(_counting(data))),
    "halves_pictures.draw_halves": lambda numbers: tree(_halved(numbers)),
    "halves_pictures.draw_squares": draw_squares,
    "halves_pictures.draw_triangle": draw_triangle,
    "halves_pictures.watch_search": Paged(_searching),
    "halves_pictures.watch_sort": Paged(lambda numbers: tree_run(_sorting(numbers))),
    "backtracking_pictures.draw_choices": draw_choices,
    "backtracking_pictures.draw_grid": draw_grid,
    "backtracking_pictures.watch_choices": lambda options, n: trace(
        searches.choose, options, n, []
    ),
    "backtracking_pictures.watch_fill": lambda grid, row, column: _with_hidden_code(
        searches.fill, grid, row, column
    ),
    "backtracking_pictures.watch_maze": lambda grid, row, column: _with_hidden_code(
        searches.escape, grid, row, column
    ),
    "backtracking_pictures.watch_queens": lambda size: _with_hidden_code(
        searches.place_queens, [["."] * size for _ in range(_up_to(6, size, 1, "sizes"))], 0
    ),
    "remembering_pictures.draw_hanoi_repeats": draw_hanoi_repeats,
    "remembering_pictures.draw_repeats": draw_repeats,
    "remembering_pictures.draw_routes": draw_routes,
    "remembering_pictures.draw_streets": draw_streets,
    "remembering_pictures.watch_remembering": Paged(_remembering),
    "remembering_pictures.watch_table": Paged(_filling_a_table),
    "trees_pictures.draw_nodes": lambda root: tree(_binary_node(root)),
    "own_problem_pictures.draw_quarters": draw_quarters,
}
