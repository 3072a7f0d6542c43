"""Slips that one small edit mends. A cause is given only if the edited function is then right."""

import ast
import copy
import linecache
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from types import CodeType

from hanoitutor.checks.trials import Subject
from hanoitutor.report import Cause
from hanoitutor.tracing.faults import BASE_CASE, STEP
from hanoitutor.tracing.functions import calls_to, definition, nested_code, return_lines
from hanoitutor.tracing.scopes import missing_declarations

_TEXTS = {
    "float": "Line {} divides with /, which always gives a float. With // there",
    "wrong_type": "Line {} compares with {}, and an empty value of another type never equals "
    "that: () == [] is False. With a test of its length there",
    "no_return": "Line {} works out a result, and then throws it away. With return in front",
    "early_return": "The return on line {} ends the call at once, and the rest of its work is "
    "never done. Without that return",
    "return_in_loop": "The return on line {} is inside the loop, so it ends the loop in its first "
    "round. With that return after the loop",
    "result_changed": "Line {} stores the list {} itself, so later changes to that list change "
    "the stored one too. With a copy stored",
}
_PARTS = {"wrong_type": BASE_CASE, "early_return": STEP, "return_in_loop": STEP}
_MOST_EDITS, _MOST_INPUTS, _FEW_INPUTS = 12, 30, 4


def _edits(node: ast.AST, code: CodeType) -> Iterator[tuple[str, ast.AST, ast.AST, ast.AST]]:
    """Each edit here: its code, the node that is told of, the one to replace, and with what."""
    match node:
        case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()):
            (whole := copy.copy(node)).op = ast.FloorDiv()
            yield "float", node, node, whole
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.List([]) | ast.Tuple([]) as empty]):
            length = ast.Call(ast.Name("len", ast.Load()), [left], [])
            yield "wrong_type", empty, node, ast.Compare(length, node.ops, [ast.Constant(0)])
        case ast.Expr(value) if calls_to(code.co_name, value) and return_lines(code):
            yield "no_return", node, node, ast.Return(value)
        case ast.Return(ast.Call() as call) if calls_to(code.co_name, call):
            yield "early_return", node, node, ast.Expr(call)
        case (
            ast.For(body=[_, *_, ast.Return() as last])
            | ast.While(body=[_, *_, ast.Return() as last])
        ):
            (loop := copy.copy(node)).body = node.body[:-1]
            yield "return_in_loop", last, node, ast.If(ast.Constant(True), [loop, last], [])
        case ast.Call(ast.Attribute(attr="append"), [ast.Name() as name]) | ast.List(
            [ast.Name() as name], ast.Load()
        ):
            yield "result_changed", name, name, ast.Subscript(name, ast.Slice(), ast.Load())


def _edited(tree: ast.Module, own: ast.AST, code: CodeType) -> Iterator[tuple[Cause, ast.Module]]:
    for kind, told, old, new in (edit for node in ast.walk(own) for edit in _edits(node, code)):
        line = getattr(told, "lineno", 0)
        text = _TEXTS[kind].format(line, ast.unparse(told))
        edited = copy.deepcopy(tree, {id(old): ast.copy_location(new, old)})
        yield Cause(kind, text, part=_PARTS.get(kind), line=line), edited


def _repaired(code: CodeType, outer: Iterable[str]) -> Iterator[tuple[Cause, CodeType]]:
    """The function's code after each edit, with the cause that it would show."""
    if not (own := definition(code)):
        return
    tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    place, lines = (own.lineno, own.col_offset), range(own.lineno, (own.end_lineno or 0) + 1)
    own = next(
        n for n in ast.walk(tree) if type(n) is type(own) and (n.lineno, n.col_offset) == place
    )
    declared = (pair for pair in missing_declarations(tree, outer) if pair[0].line in lines)
    for cause, edited in chain(_edited(tree, own, code), declared):
        with suppress(SyntaxError):
            whole = compile(
                ast.fix_missing_locations(edited), code.co_filename, "exec", dont_inherit=True
            )
            for found in nested_code(whole):
                if _identity(found) == _identity(code):
                    yield cause._replace(text=f"{cause.text}, this call is right."), found


def _identity(code: CodeType) -> tuple[object, ...]:
    return code.co_qualname, code.co_firstlineno, code.co_freevars


def repair(subject: Subject, index: int) -> Cause | None:
    """The cause whose edit makes this input right, and the check's first inputs too."""
    functions, outer = enumerate(subject.outside.functions()), subject.outside.variables()
    every = ((place, *pair) for place, f in functions for pair in _repaired(f.__code__, outer))
    inputs = [index, *range(min(_MOST_INPUTS, len(subject.attempts)))]

    def fails(place: int, code: CodeType, tried: int) -> bool:
        again = subject.fresh()
        again.outside.functions()[place].__code__ = code
        return again.attempt(tried).failed

    # To throw a result away is itself a slip, and a few examples can pass with it by chance.
    if (
        len(subject.attempts) <= _FEW_INPUTS
        and subject.fresh().attempt(index).run.value is not None
    ):
        every = (edit for edit in every if edit[1].code != "early_return")
    for place, cause, code in islice(every, _MOST_EDITS):
        if not any(fails(place, code, tried) for tried in inputs):
            return cause
    return None
