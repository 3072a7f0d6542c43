"""Every single change to the source of a recursion."""

import ast
import copy
import os

# Set HANOILIB_MUTANTS higher to try them all.
EACH = int(os.environ.get("HANOILIB_MUTANTS", 5))
OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.FloorDiv: ast.Div,
    ast.Mod: ast.FloorDiv,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Eq: ast.NotEq,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.GtE: ast.Gt,
}


def changes(node):
    """Each kind of single change to a node, with the text that replaces it."""
    if type(getattr(node, "op", None)) in OPERATORS:
        changed = copy.deepcopy(node)
        changed.op = OPERATORS[type(node.op)]()
        yield "operator", f"({ast.unparse(changed)})"
    if isinstance(node, ast.Compare) and type(node.ops[0]) in OPERATORS:
        changed = ast.Compare(node.left, [OPERATORS[type(node.ops[0])]()], node.comparators)
        yield "operator", ast.unparse(changed)
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (("constant", f"({node.value + more})") for more in (1, -1))
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "f":
        if len(node.args) == 2:
            yield "argument", ast.unparse(ast.Call(node.func, node.args[::-1], []))
        for argument in node.args:
            if inner := getattr(argument, "left", None) or getattr(argument, "value", None):
                yield "argument", ast.unparse(node).replace(*map(ast.unparse, (argument, inner)))
    if isinstance(node, ast.Return | ast.Assign | ast.Expr):
        yield "dropped line", "pass"
    if isinstance(node, ast.Return) and node.value:
        yield "dropped return", ast.unparse(node.value)


def mutants(source):
    source = source.lstrip("\n")
    for node in ast.walk(ast.parse(source)):
        for kind, text in changes(node):
            lines = source.splitlines()
            line = lines[node.lineno - 1]
            lines[node.lineno - 1] = line[: node.col_offset] + text + line[node.end_col_offset :]
            yield kind, line.endswith("# base"), "\n".join(lines)
