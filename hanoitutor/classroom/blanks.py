"""An exercise's cell: what the student is to write, what checks it, and how it reads solved."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from hanoitutor.classroom.files import tagged
from hanoitutor.classroom.statements import Statement, statements, tree_of
from hanoitutor.judge.sources import heading_of

_FENCE = re.compile(r"^```\w*\n(.*?)\n```$", re.M | re.S)


def calls(code: str) -> Iterator[tuple[str, ast.Call]]:
    """Each call in a statement, with the last part of its function's name."""
    found = (node for node in ast.walk(tree_of(code)) if isinstance(node, ast.Call))
    return ((ast.unparse(call.func).rpartition(".")[2], call) for call in found)


def _is_gap(part: Statement) -> bool:
    """Whether it holds `...`, other than in an index or a type, or `NotImplementedError`."""
    nodes = list(ast.walk(tree_of(part.code)))
    indices = {x for n in nodes if isinstance(n, ast.Subscript) for x in ast.walk(n.slice)}
    dots = any(getattr(node, "value", 0) is ... and node not in indices for node in nodes)
    return dots or "NotImplementedError" in part.needs


def asserts(part: Statement) -> bool:
    return ast.Assert in map(type, ast.walk(tree_of(part.code)))


def is_check(part: Statement) -> bool:
    """Whether it asserts, raises, or calls `submit`, `raises`, `check…`, `assert…` or `test…`."""
    kinds = set(map(type, ast.walk(tree_of(part.code))))
    named = any(
        re.match("check|assert|test|(submit|raises)$", name) for name, _ in calls(part.code)
    )
    raises = ast.Raise in kinds and not _is_gap(part)
    return part.kind != "definition" and (asserts(part) or raises or named)


def run_of_test(part: Statement) -> tuple[Statement, ...]:
    """The code that runs a test which this defines, as pytest or unittest would find it."""
    match tree_of(part.code).body:
        case [ast.FunctionDef(name, ast.arguments(args=[]))] if name.startswith("test"):
            return statements(f"{name}()")
        case [ast.ClassDef(name, [base])] if ast.unparse(base).endswith("TestCase"):
            loader = "__import__('unittest').defaultTestLoader"
            return statements(f"{loader}.loadTestsFromTestCase({name}).debug()")
    return ()


def cells_below(cells: Sequence[Any], index: int) -> Iterator[Any]:
    """The cells between the exercise at this index and the next."""
    return takewhile(lambda cell: not tagged(cell, "exercise"), cells[index + 1 :])


def belonging(cells: Sequence[Any], index: int, tag: str) -> list[Any]:
    """The cells with this tag, between the exercise at this index and the next."""
    return [cell for cell in cells_below(cells, index) if tagged(cell, tag)]


def _touched(part: Statement) -> frozenset[str]:
    return part.touches if part.kind != "import" else frozenset()


def _sets_anew(part: Statement) -> frozenset[str]:
    """The names that it defines whatever they were before."""
    plain = any(isinstance(node, ast.Assign) for node in tree_of(part.code).body)
    return part.defines - part.needs if plain or part.kind == "definition" else frozenset()


class Blank:
    """The exercise at an index of a lesson's cells.

    `names` are the student's to define. `given` holds the cell's other statements, and `private`
    what only the solution has besides, such as its helpers and imports.
    """

    def __init__(self, cells: Sequence[Any], index: int) -> None:
        fences = (_FENCE.search(cell.source) for cell in belonging(cells, index, "solution"))
        self._solution = next((str(fence[1]) for fence in fences if fence), "")
        self._source = cells[index].source
        self._parts, own = statements(self._source), statements(self._solution)
        same = {part.code for part in own} & {part.code for part in self._parts}
        new = [part for part in own if part.code not in same and not is_check(part)]
        gaps = [p for p in self._parts if p.code not in same and _is_gap(p) and not is_check(p)]
        if not own:
            written = [part for part in self._parts if part.kind == "definition"]
            new = [p for p in written if not (run_of_test(p) or p.code.startswith("def check"))]
        # A student cannot be asked for a name that the exercise does not mention.
        above = takewhile(lambda cell: not tagged(cell, "exercise"), cells[:index][::-1])
        texts = [c.source for c in above if c.cell_type == "markdown" and not tagged(c, "solution")]
        said = " ".join([self._source, *texts])
        # Korean joins its endings to a name.
        mentioned = {*re.findall(r"\w+", said), *re.findall(r"\w+", said, re.ASCII)}
        code = (statements(c.source) for c in cells[: index + 1] if c.cell_type == "code")
        imports = [part for parts in (*code, own) for part in parts if part.kind == "import"]
        modules = {name for part in imports for name in part.defines}
        touched = {name for p in new + gaps for name in _touched(p) - (p.changes & modules)}
        self.names = frozenset(touched & mentioned)

        def is_given(part: Statement) -> bool:
            return is_check(part) or not (part in gaps or _touched(part) & self.names)

        self.given, begun, used = list[Statement](), set[str](), set[str]()
        for part in self._parts:
            # What wraps or alters an answer that a given line has used is part of the checks.
            if is_given(part) or (part not in gaps and _touched(part) & self.names <= used):
                self.given.append(part)
                used |= begun & part.needs if part.kind == "other" else set()
            else:
                begun |= _touched(part)
        self.private = [part for part in new if own and is_given(part)]

    def solved(self) -> str | None:
        """The cell with its solution in it, and with any checks that the solution omits."""
        solution, own = self._solution, statements(self._solution)
        if solution and (heading := heading_of(self._source)) and not heading_of(solution):
            return f"%%judge {' '.join(heading.words)}\n{solution}"
        if not own or any(map(is_check, own)):
            return solution or None
        replaced = {name for part in own for name in _sets_anew(part)}
        answers = [part for part in self._parts if part not in self.given]
        replaced |= {name for part in answers if part.kind == "definition" for name in part.defines}
        # Such as `total = 0`, where the solution has only the loop.
        starts = [p for p in answers if not (_is_gap(p) or p.defines & replaced or p.changes)]
        omitted = [p for p in self._parts if p.code not in {mine.code for mine in own}]
        rest = [part for part in omitted if part in self.given or part in starts]

        def prepares(part: Statement) -> bool:
            is_above = not answers or part.line <= answers[-1].line
            return part in starts or (is_above and not (is_check(part) or part.needs & self.names))

        before = [part.text for part in takewhile(prepares, rest)]
        after = [part.text for part in rest[len(before) :]]
        return "\n\n\n".join(filter(None, ["\n".join(before), solution, "\n".join(after)]))
