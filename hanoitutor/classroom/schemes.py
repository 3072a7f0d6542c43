"""How an exercise is marked: its checks, with the teacher's own code that they need.

The checks run apart from a student's code, and take nothing from it but the answer.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from hanoitutor.classroom.files import problem_of, tagged
from hanoitutor.classroom.sessions import Step
from hanoitutor.classroom.statements import Statement, statements, tree_of
from hanoitutor.judge.sources import heading_of, read_words

# What stands for the answer in the check of a judged exercise.
PROGRAM, LANGUAGE = "_program", "_language"
_FENCE = re.compile(r"^```\w*\n(.*?)\n```$", re.M | re.S)


def _calls(code: str) -> Iterator[tuple[str, ast.Call]]:
    """Each call in a statement, with the last part of its function's name."""
    calls = (node for node in ast.walk(tree_of(code)) if isinstance(node, ast.Call))
    return ((ast.unparse(call.func).rpartition(".")[2], call) for call in calls)


def _runs_a_check(part: Statement) -> bool:
    return any(re.match("check|submit$", name) for name, _ in _calls(part.code))


def is_check(part: Statement) -> bool:
    """Whether it holds an `assert`, or calls `submit`, `check…` or `assert…`."""
    asserts = any(isinstance(node, ast.Assert) for node in ast.walk(tree_of(part.code)))
    asserts |= any(name.startswith("assert") for name, _ in _calls(part.code))
    return part.kind != "definition" and (asserts or _runs_a_check(part))


def _belonging(cells: Sequence[Any], index: int, tag: str) -> list[Any]:
    """The cells with this tag, between the exercise at this index and the next."""
    below = takewhile(lambda cell: not tagged(cell, "exercise"), cells[index + 1 :])
    return [cell for cell in below if tagged(cell, tag)]


def solved(cells: Sequence[Any], index: int) -> str | None:
    """The exercise's cell with its solution in it, and with any checks that the solution omits."""
    fences = (_FENCE.search(cell.source) for cell in _belonging(cells, index, "solution"))
    solution, blank = next((str(fence[1]) for fence in fences if fence), None), cells[index].source
    if solution is None:
        return None
    if heading := heading_of(blank):
        return (
            solution if heading_of(solution) else f"%%judge {' '.join(heading.words)}\n{solution}"
        )
    own = statements(solution)
    if any(map(is_check, own)):
        return solution
    names = {name for part in own for name in part.defines}
    rest = [p for p in statements(blank) if is_check(p) or (p.defines and not p.defines & names)]
    before = [part for part in rest if any(part.defines & mine.needs for mine in own)]
    after = [part.text for part in rest if part not in before]
    return "\n\n\n".join(filter(None, [*(p.text for p in before), solution, "\n".join(after)]))


def _with_answers(blank: str, solution: str | None) -> Iterator[Statement]:
    """The statements of an exercise's cell. Those that a student is to write are "answers"."""
    given = statements(blank)
    same = {part.code for part in statements(solution or blank)}
    for part in given:
        gap = any(getattr(node, "value", 0) is ... for node in ast.walk(tree_of(part.code)))
        own = gap or part.code not in same or (solution is None and part.kind == "definition")
        is_answer = own and part.kind != "import" and not is_check(part)
        yield part._replace(kind="answer", needs=frozenset()) if is_answer else part


def _submission(cell: Any, scope: set[str], folder: Path) -> Statement:
    """A `%%judge` line, as the call of `submit` that it stands for."""
    heading = heading_of(cell.source)
    assert heading
    name, _, limits = read_words(heading.words)
    tests = folder / name
    problem = name if name in scope else ascii(str(tests.resolve()) if tests.is_dir() else name)
    return statements(f"_submit({problem}, {PROGRAM}, {LANGUAGE}, **{limits})")[0]


class Scheme(NamedTuple):
    """`imports` run before any code of a student's, and `steps` for each answer.

    `shown` holds the checks that a student sees, and `variables` the names of the answer.
    """

    imports: tuple[str, ...]
    steps: tuple[Step, ...]
    shown: tuple[str, ...]
    variables: frozenset[str]
    problem: str | None

    def answers_in(self, part: Statement, loosely: bool) -> Iterator[dict[str, str]]:
        """What a student's own copy of a check is given, as an expression for each variable.

        `loosely` lets the copy differ in its other arguments.
        """
        for name, call in _calls(part.code) if self.problem else ():
            given = dict(zip(("problem", "source", "language"), call.args, strict=False))
            given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
            texts = {key: ast.unparse(value) for key, value in given.items()}
            if name == "submit" and texts.get("problem", "").strip("'") == self.problem:
                yield {
                    PROGRAM: texts.get("source", "''"),
                    LANGUAGE: texts.get("language", "'python'"),
                }
        for ours in (node for code in self.shown for node in _tests(code)):
            for theirs in _tests(part.code):
                found: dict[str, str] = {}
                alike = _match(ours, theirs, self.variables, found)
                if found and (alike or loosely):
                    yield found


def _tests(code: str) -> Iterator[ast.expr]:
    """The calls of checks in a statement, and the claims of its asserts."""
    yield from (call for name, call in _calls(code) if name.startswith("check"))
    yield from (node.test for node in ast.walk(tree_of(code)) if isinstance(node, ast.Assert))


def _match(
    ours: ast.AST, theirs: ast.AST, variables: frozenset[str], found: dict[str, str]
) -> bool:
    """Whether two trees differ only at the variables. `found` gets what stands there."""
    if isinstance(ours, ast.Name) and ours.id in variables:
        found[ours.id] = ast.unparse(theirs)
        return True
    mine, own = (
        [
            getattr(child, "value", child) if isinstance(child, ast.keyword) else child
            for child in side
        ]
        for side in map(ast.iter_child_nodes, (ours, theirs))
    )
    if type(ours) is not type(theirs) or isinstance(ours, ast.Name | ast.Constant):
        return ast.dump(ours) == ast.dump(theirs)
    alike = [_match(*pair, variables, found) for pair in zip(mine, own, strict=False)]
    return all(alike) and len(mine) == len(own)


def _needed(parts: list[Statement], checks: set[int]) -> set[int]:
    """The places of the checks, and of the statements above them on which they depend."""
    chosen, waiting = set(checks), list(checks)
    while waiting:
        part = parts[place := waiting.pop()]
        for name in part.needs:
            # A function finds its names only when it is called.
            for above in reversed(range(len(parts) if part.kind == "definition" else place)):
                if name in parts[above].defines | parts[above].changes and above not in chosen:
                    chosen.add(above)
                    waiting.append(above)
                if name in parts[above].defines:
                    break
    return chosen


def scheme_of(cells: Sequence[Any], index: int, folder: Path) -> Scheme:
    """The scheme of the exercise at this index, in a lesson that lies in this folder."""
    parts: list[Statement] = []
    for place, cell in enumerate(cells[:index]):
        if tagged(cell, "exercise"):
            solution = solved(cells, place)
            parts += statements(solution) if solution else _with_answers(cell.source, None)
        elif cell.cell_type == "code" and not tagged(cell, "solution"):
            parts += statements(cell.source)
    cell, first, problem = cells[index], len(parts), problem_of(cells[index].source)
    solution = solved(cells, index)
    if problem is None:
        # The blank may be only a comment, and leave the answer's name to the statement.
        given = list(_with_answers(cell.source, solution))
        new = {name for part in statements(solution or "") for name in part.defines}
        new -= {name for part in given for name in part.defines}
        parts += [Statement("", "", 0, "answer", frozenset([name]), frozenset()) for name in new]
        parts += given
    else:
        parts += statements("from hanoilib import submit as _submit")
        parts.append(Statement("", "", 0, "answer", frozenset((PROGRAM, LANGUAGE)), frozenset()))
    checks = {place for place in range(first, len(parts)) if is_check(parts[place])}
    shown = tuple(parts[place].code for place in sorted(checks))
    for more in [cell] * (problem is not None) + _belonging(cells, index, "hidden"):
        start = len(parts)
        if problem_of(more.source) is not None:
            parts.append(_submission(more, {name for p in parts for name in p.defines}, folder))
        elif more.cell_type == "code":
            parts += statements(more.source)
        checks |= set(range(start, len(parts)))
    chosen = [parts[place] for place in sorted(_needed(parts, checks))]
    starred = [part for part in parts if part.kind == "import" and not part.defines]
    steps = [
        Step(p.text, p.kind, p.defines, _runs_a_check(p) or "_submit" in p.needs)
        for p in chosen
        if p.kind != "import"
    ]
    return Scheme(
        tuple(part.code for part in starred + chosen if part.kind == "import"),
        tuple(steps),
        shown,
        frozenset(name for part in chosen if part.kind == "answer" for name in part.defines),
        problem,
    )
