"""Names that a function assigns to, although a variable outside it has the same name."""

import ast
import copy
from collections.abc import Iterable, Iterator, Mapping

from hanoitutor.report import Cause

_SCOPES = ast.FunctionDef | ast.Lambda | ast.ClassDef | ast.comprehension
_TEXT = (
    "Line {line} assigns to {name}, so each call of {function} has its own {name}, apart from "
    "the outer one. With {declaration} as the first line of {function}"
)


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Its nodes in the order of the source, but for those inside another scope."""
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, _SCOPES):
            yield from _own_nodes(node)


def _variables(scope: ast.AST) -> dict[str, int]:
    """Each variable of its own, with the first line that assigns to it: 0 for one given to it."""
    nodes, found = list(_own_nodes(scope)), dict[str, int]()
    counters = {part for n in nodes if isinstance(n, ast.For) for part in ast.walk(n.target)}
    declared = {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}
    for node in nodes:
        if isinstance(node, ast.arg):
            found[node.arg] = 0
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.setdefault(node.id, 0 if node in counters else node.lineno)
    return {name: line for name, line in found.items() if name not in declared}


def _hidden(
    scope: ast.AST, outer: Mapping[str, str]
) -> Iterator[tuple[ast.FunctionDef, str, dict[str, int]]]:
    """Each function in the scope, a keyword, and variables that this would join to outer ones."""
    for function in _own_nodes(scope):
        if isinstance(function, ast.ClassDef):
            yield from _hidden(function, outer)
        elif isinstance(function, ast.FunctionDef):
            own = _variables(function)
            for keyword in ("global", "nonlocal"):
                names = {n: line for n, line in own.items() if line and outer.get(n) == keyword}
                yield from ((function, keyword, {name: names[name]}) for name in names)
                if len(names) > 1:
                    yield function, keyword, names
            yield from _hidden(function, {**outer, **dict.fromkeys(own, "nonlocal")})


def missing_declarations(
    tree: ast.Module, more_globals: Iterable[str] = ()
) -> Iterator[tuple[Cause, ast.Module]]:
    """Each `global` or `nonlocal` that may be missing: the start of a cause, and the tree with it.

    >>> tree = ast.parse("best = 0\\ndef f(n):\\n    best = n")
    >>> [(cause.line, ast.unparse(edited)) for cause, edited in missing_declarations(tree)]
    [(3, 'best = 0\\n\\ndef f(n):\\n    global best\\n    best = n')]
    """
    outer = dict.fromkeys([*_variables(tree), *more_globals], "global")
    for function, keyword, names in _hidden(tree, outer):
        (name, line), *_ = names.items()
        declaration = f"{keyword} {', '.join(names)}"
        text = _TEXT.format(line=line, name=name, function=function.name, declaration=declaration)
        (declaring := copy.copy(function)).body = [*ast.parse(declaration).body, *function.body]
        edited = copy.deepcopy(tree, {id(function): declaring})
        yield Cause(f"missing_{keyword}", text, line=line), edited
