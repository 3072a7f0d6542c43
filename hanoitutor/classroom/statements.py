"""A code cell as statements, each with the names that it defines and the names that it needs."""

import ast
import re
import symtable
import threading
import warnings
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from hanoitutor.classroom.files import problem_of, tagged

# Neither the filter of warnings nor the parser of Python 3.11 is safe among threads.
_ONE_AT_A_TIME = threading.Lock()
# These magics run their code as it is.
_TIMING = re.compile(r"^%%?time(?: +|$)", re.M)


class Statement(NamedTuple):
    """One statement. `kind` is "import", "definition", "expression" or "other"."""

    text: str
    code: str  # The same, free of layout.
    line: int
    kind: str
    defines: frozenset[str]
    needs: frozenset[str]
    # The names whose values it may change in place, as in `cases.append(3)` or `cases[0] = 3`.
    changes: frozenset[str] = frozenset()

    @property
    def touches(self) -> frozenset[str]:
        return self.defines | self.changes


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        # To symtable, `count += 1` does not read count.
        is_declared = symbol.is_declared_global() and table.get_type() == "function"
        if is_declared or (symbol.is_referenced() and symbol.is_global()):
            yield symbol.get_name()
    for inner in table.get_children():
        yield from _globals_read(inner)


def _kind(node: ast.AST) -> str:
    match node:
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return "definition"
        case ast.Expr(ast.Call(ast.Attribute())):
            return "other"  # Such as `moves.append(move)`, which changes something.
        case ast.Expr():
            return "expression"
    return "other"


def _changed(node: ast.stmt) -> Iterator[str]:
    for part in ast.walk(node):
        match part:
            case (
                ast.Expr(ast.Call(ast.Attribute(target)))
                | ast.Subscript(target, ctx=ast.Store())
                | ast.Attribute(target, ctx=ast.Store())
            ):
                yield from re.findall(r"^\w+", ast.unparse(target))


def _read_first(node: ast.AST) -> set[str]:
    """The names that are read before they are assigned, as a sum is in its loop."""
    is_read: dict[str, bool] = {}
    waiting = [node] * (_kind(node) != "definition")
    while waiting:
        match part := waiting.pop():
            case ast.Name(name):
                is_read.setdefault(name, isinstance(part.ctx, ast.Load))
            case ast.AugAssign(ast.Name(name)):
                is_read.setdefault(name, True)
        # What is assigned, or looped over, is worked out before its target.
        first = [getattr(part, "value", None), getattr(part, "iter", None)]
        first += getattr(part, "generators", ())
        children = [*ast.iter_child_nodes(part)][::-1]
        waiting += sorted(children, key=first.__contains__)
    return {name for name in is_read if is_read[name]}


def _statement(node: ast.stmt, text: str, line: int) -> Statement:
    code = ast.unparse(node)
    table = symtable.symtable(code, "cell", "exec")
    defines = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    needs = set(_globals_read(table))
    needs = (needs - defines) | (defines & _read_first(node))
    changes = needs.intersection(_changed(node) if _kind(node) == "other" else ())
    return Statement(text, code, line, _kind(node), *map(frozenset, (defines, needs, changes)))


def _parsed(source: str) -> Iterator[Statement]:
    # IPython would drop empty lines at the top, and the line numbers with them.
    python = TransformerManager().transform_cell(re.sub(r"\A[ \t]*\n", "#\n", source))
    for node in ast.parse(python).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in node.names:
                single = copy(node)
                single.names = [name]
                yield _statement(single, ast.unparse(single), node.lineno)
        else:
            line = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
            decorators = python.split("\n")[line - 1 : node.lineno - 1]
            text = "\n".join([*decorators, ast.get_source_segment(python, node) or ""])
            yield _statement(node, text, line)


@lru_cache(maxsize=1024)
def tree_of(code: str) -> ast.Module:
    """The syntax tree of a statement's code, which is empty if that is not plain Python."""
    with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.Module([], [])


@lru_cache(maxsize=4096)
def statements(source: str) -> tuple[Statement, ...]:
    """A cell's statements. One that is not plain Python is a single one, read by its looks."""
    if problem_of(source) is not None:
        return ()
    source = _TIMING.sub("", source.replace("\r\n", "\n"))
    if not source.lstrip().startswith("%%"):
        with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
            try:
                return tuple(_parsed(source))
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                pass
    defines = frozenset(re.findall(r"^(?:def +|class +|(?=\w+ *=))(\w+)", source, re.M))
    needs = frozenset(re.findall(r"\w+", source)) - defines
    return (Statement(source, source, 1, "other", defines, needs),)


class Definition(NamedTuple):
    """Statements that belong together, and the definitions that they were run with."""

    parts: tuple[Statement, ...]
    cell: Any
    uses: "Scope"

    @property
    def code(self) -> list[str]:
        return [part.code for part in self.parts]

    @property
    def names(self) -> list[str]:
        return [name for part in self.parts for name in part.defines]


Scope = dict[str, Definition]


def _groups(cell: Any) -> Iterator[tuple[Statement, ...]]:
    """A cell's statements in groups: an import or a function alone, and other lines together."""
    parts = statements(cell.source) if cell.cell_type == "code" else ()
    for alone, run in groupby(parts, lambda part: part.kind in ("import", "definition")):
        group = tuple(run)
        yield from [(part,) for part in group] if alone else [group]


def _enter(cell: Any, scope: Scope) -> Scope:
    """Add a cell's definitions to the scope, and give those that it takes from earlier cells."""
    taken: Scope = {}
    for group in _groups(cell):
        uses, own = Scope(), set[str]()
        for part in group:
            uses |= {name: scope[name] for name in sorted(part.needs - own) if name in scope}
            own |= part.defines
        taken |= {name: found for name, found in uses.items() if found.cell is not cell}
        # A last expression only shows something.
        parts = group[:-1] if group[-1].kind == "expression" else group
        needed = {name: uses[name] for name in uses if any(name in part.needs for part in parts)}
        scope |= dict.fromkeys(own, Definition(parts, cell, needed))
    return taken


def needs_of(cells: Iterable[Any]) -> dict[str, Scope]:
    """For each cell's id, what it takes from the cells above it."""
    scope: Scope = {}
    return {cell.id: _enter(cell, scope) for cell in cells}


def _lacking(needs: Scope, scope: Scope, kept: set[str]) -> Iterator[Definition]:
    for name, wanted in needs.items():
        if found := scope.get(name):
            # An exercise or an edited cell gives its name whatever it now says.
            stands = found.cell.id in kept or tagged(found.cell, "exercise")
            if found.code == wanted.code or (stands and found.cell.id == wanted.cell.id):
                continue
        yield from _lacking(wanted.uses, scope, kept)
        scope |= dict.fromkeys(wanted.names, wanted)
        yield wanted


def supplies(cells: list[Any], needs: dict[str, Scope], kept: set[str]) -> dict[str, str]:
    """The code that must run before a cell, by its id. `kept` holds the learner's cells."""
    scope: Scope = {}
    code = {}
    for cell in cells:
        if lacking := list(_lacking(needs[cell.id], scope, kept)):
            code[cell.id] = "\n".join(part.text for found in lacking for part in found.parts)
        _enter(cell, scope)
    return code
