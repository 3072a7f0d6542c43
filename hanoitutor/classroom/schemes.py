"""How an exercise is marked: its checks, with the teacher's own code that they need.

The checks run apart from a student's code, and take nothing from it but the answer.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hanoitutor.classroom.assessments import Role, Step
from hanoitutor.classroom.blanks import Blank, asserts, belonging, calls, is_check, run_of_test
from hanoitutor.classroom.files import problem_of, tagged
from hanoitutor.classroom.slices import Effects, suppliers
from hanoitutor.classroom.statements import Statement, statements, tree_of
from hanoitutor.judge.sources import heading_of, read_words

# What stands for the answer in the check of a judged exercise.
PROGRAM, LANGUAGE = "_program", "_language"


def _answers(names: Iterable[str]) -> list[Statement]:
    return [Statement("", "", 0, "answer", frozenset([x]), frozenset()) for x in sorted(names)]


def _is_patient(part: Statement) -> bool:
    return any(re.match("check|_?submit$", name) for name, _ in calls(part.code))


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

    `shown` holds the checks that a student sees, with the lines that use the answer for them.
    `variables` holds the names of the answer, and `changed_by_checks` names of the lesson's data.
    """

    imports: tuple[str, ...]
    steps: tuple[Step, ...]
    shown: tuple[str, ...]
    variables: frozenset[str]
    changed_by_checks: frozenset[str]
    problem: str | None

    def answers_in(self, part: Statement, loosely: bool) -> Iterator[dict[str, str]]:
        """What a student's own copy of a check is given, as an expression for each variable.

        `loosely` lets the copy differ in its other arguments.
        """
        for name, call in calls(part.code) if self.problem else ():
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
                # Any claim is like `assert x == 3`, so an assert may differ only in a name.
                renames = alike and all(map(str.isidentifier, found.values()))
                if found and (renames if asserts(part) else alike or loosely):
                    yield found


def _tests(code: str) -> Iterator[ast.expr]:
    """The calls of checks in a statement, and the claims of its asserts."""
    yield from (call for name, call in calls(code) if name.startswith("check"))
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


def _using(names: frozenset[str], parts: Iterable[Statement]) -> Iterator[Statement]:
    """The statements that use these names, or what was made from them, as `sort(cases)` does."""
    for part in parts:
        if part.needs & names and "get_ipython" not in part.needs:
            names |= part.defines
            yield from [part] * (part.kind != "definition")


def _runs(parts: list[Statement]) -> list[Statement]:
    return [run for part in parts for run in run_of_test(part)]


def _shown(blank: Blank, has_hidden: bool) -> list[Statement]:
    """The checks in an exercise's cell, with the lines that use the answer for them."""
    given, runs = blank.given, _runs(blank.given)
    if not (has_hidden or runs or any(map(is_check, given))):
        return []
    # A last expression only shows something.
    shows = given[-1:] if given and given[-1].kind == "expression" else []
    using = [part for part in _using(blank.names, given) if part not in shows]
    return [part for part in given if is_check(part) or part in using] + runs


def _solved(cells: Sequence[Any], index: int) -> list[Statement]:
    """An earlier exercise with its solution, and the place where a student's answer takes over."""
    blank = Blank(cells, index)
    if not (parts := list(statements(blank.solved() or ""))):
        return _answers(blank.names) + blank.given
    own = [k for k, part in enumerate(parts) if part.touches & blank.names and not is_check(part)]
    if unchecked := [k for k in own if not any(map(is_check, parts[own[0] : k]))]:
        passed = Statement(cells[index].id, "", 0, "passed", frozenset(), frozenset(), blank.names)
        parts.insert(unchecked[-1] + 1, passed)
    return parts


def _above(cells: Sequence[Any], index: int) -> Iterator[Statement]:
    """The lesson's statements above a cell, with the earlier exercises solved where they can be."""
    for place, cell in enumerate(cells[:index]):
        if tagged(cell, "exercise"):
            yield from _solved(cells, place)
        elif cell.cell_type == "code" and not tagged(cell, "solution"):
            yield from statements(cell.source)


def _with_effects(parts: list[Statement], needed: set[int], unseen: set[Statement]) -> set[int]:
    """Those places, and all that may change their data in a student's notebook."""
    effects, chosen = Effects(parts), set(needed)
    while True:
        more = suppliers(parts, (k for k in effects.on(chosen) if parts[k] not in unseen))
        if not (more := {k for k in more if parts[k].kind != "answer"} - chosen):
            return chosen
        chosen |= more


def _step(part: Statement, role: Role) -> Step:
    names = part.changes if part.kind == "passed" else part.defines
    names = frozenset() if run_of_test(part) else names
    return Step(part.text, part.kind, names, _is_patient(part), role)


def scheme_of(cells: Sequence[Any], index: int, folder: Path) -> Scheme:
    """The scheme of the exercise at this index, in a lesson that lies in this folder."""
    parts, blank = list(_above(cells, index)), Blank(cells, index)
    first, problem = len(parts), problem_of(cells[index].source)
    hidden = belonging(cells, index, "hidden")
    if problem is None:
        parts += [part for part in blank.private if part.kind == "import"] + _answers(blank.names)
        parts += blank.given + _runs(blank.given)
        parts += [part for part in blank.private if part.kind != "import"]
        tests = _shown(blank, has_hidden=bool(hidden))
    else:
        parts += [
            *statements("from hanoilib import submit as _submit"),
            *_answers((PROGRAM, LANGUAGE)),
        ]
        tests = []
    checks = {place for place in range(first, len(parts)) if parts[place] in tests}
    shown, visible = tuple(part.code for part in tests), len(parts)
    for more in [cells[index]] * (problem is not None) + hidden:
        start = len(parts)
        if problem_of(more.source) is not None:
            parts.append(_submission(more, {name for p in parts for name in p.defines}, folder))
        elif more.cell_type == "code":
            parts += statements(more.source)
            parts += _runs(parts[start:])
        checks |= set(range(start, len(parts)))
    needed = suppliers(parts, checks)
    # A student's own run has made the lines above the first check.
    start = min((k for k in checks if k >= visible or is_check(parts[k])), default=0)
    roles: dict[int, Role] = {
        k: "check" if k in checks and k >= start else "needed" for k in needed
    }
    held = (cell.source for cell in cells[:index] if tagged(cell, "hidden"))
    unseen = {*blank.private, *(part for source in held for part in statements(source))}
    seen = {name for part in parts[:visible] if part not in unseen for name in part.defines}
    chosen = [parts[place] for place in sorted(needed)]
    starred = [part for part in parts if part.kind == "import" and not part.defines]
    steps = [
        _step(parts[place], roles.get(place, "effect"))
        for place in sorted(_with_effects(parts, needed, unseen))
        if not (parts[place].kind == "import" and place in needed)
    ]
    return Scheme(
        tuple(part.code for part in starred + chosen if part.kind == "import"),
        tuple(steps),
        shown,
        frozenset(name for part in chosen if part.kind == "answer" for name in part.defines),
        frozenset(name for k in checks for name in parts[k].touches if name in seen),
        problem,
    )
