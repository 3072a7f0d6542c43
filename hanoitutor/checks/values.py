"""Comparing a value or a formula with the right one, with advice that does not give it away."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from itertools import islice, product, takewhile
from math import inf
from numbers import Number
from operator import eq
from typing import Any

from hanoilib.wording import plural, shorten
from hanoitutor.report import NOT_ATTEMPTED, Finding, without_raising
from hanoitutor.tracing.contents import fields, shown
from hanoitutor.tracing.functions import holds_a_blank

_ROUNDING, _DEEPEST = 1e-12, 500
_A_COMPARISON = "That is what a comparison with == gives. Write only the formula."
_KINDS = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text, in quotes",
    dict: "a dictionary",
    set: "a set",
}


def is_symbolic(value: object) -> bool:
    return hasattr(value, "free_symbols")


def symbol_names(formula: Any) -> set[str]:
    return {str(symbol) for symbol in getattr(formula, "free_symbols", ())}


def evaluated(formula: Any, values: Mapping[str, int]) -> Any:
    """The formula at these values. Symbols go by name, since a learner may have made them again."""
    return formula.subs({symbol: values[str(symbol)] for symbol in formula.free_symbols}).doit()


def agrees(number: Any, exact: Any) -> bool:
    """Whether two sympy numbers are equal: within rounding, if one was worked out with floats."""
    import sympy

    gap = sympy.sympify(number - exact)
    if gap.has(sympy.Float) and gap.is_finite:
        return bool(abs(gap).evalf() <= _ROUNDING * max(1, abs(sympy.N(exact))))
    return bool(gap == 0 or gap.equals(0))


def without_equation(value: Any) -> Any:
    """The formula of `Eq(T(n), formula)`, and any other value as it is."""
    if not getattr(value, "is_Equality", False):
        return value
    from sympy.core.function import AppliedUndef

    for name, formula in (value.args, value.args[::-1]):
        if isinstance(name, AppliedUndef) or (name.is_Symbol and name not in formula.free_symbols):
            return formula
    return value


def extra_symbol(formula: Any, allowed: set[str]) -> str:
    """A sentence about a symbol that has no place in the answer, if there is one."""
    name = min(symbol_names(formula) - allowed, default="")
    if name[:1] == "C" and name[1:].isdigit():
        return (
            f"{name} is a constant that rsolve could not work out. "
            "Give rsolve the first value too, as its third argument."
        )
    if name and not allowed:
        return f"The answer is a number, and yours still has the symbol {name}."
    only = " and ".join(sorted(allowed))
    return name and f"The formula may use only {only}, and yours has {name}."


def _equivalent(given: Any, expected: Any) -> bool:
    """Whether two formulas simplify to the same, or else agree at some whole numbers."""
    import sympy

    if not all(isinstance(side, Number | sympy.Expr) for side in (given, expected)):
        return False
    difference = sympy.sympify(given - expected).doit()
    if sympy.simplify(difference) == 0:
        return True
    symbols = sorted(symbol_names(given) | symbol_names(expected))
    tried = islice(product((1, 2, 3, 5, 13, 34), repeat=len(symbols)), 216)
    places = (dict(zip(symbols, values, strict=True)) for values in tried)
    sides = [sympy.sympify(side) for side in (given, expected)]
    return all(agrees(*(evaluated(side, at) for side in sides)) for at in places)


def _plain(value: Any) -> Any:
    """A short range, NumPy's numbers and arrays, and sympy's integers, as Python's own."""
    if isinstance(value, range) and not value[100_000:]:
        return list(value)
    if getattr(type(value), "is_Integer", False) is True:
        return int(value)
    return value.tolist() if type(value).__module__ == "numpy" else value


def _same(given: Any, expected: Any, met: dict[tuple[int, int], object]) -> bool:
    given, expected = _plain(given), _plain(expected)
    if is_symbolic(given) or is_symbolic(expected):
        equal = (given == expected) is True
        return equal or _equivalent(without_equation(given), without_equation(expected))
    if type(given) in (int, float) and type(expected) is float:
        is_whole = type(given) is int and expected.is_integer() and abs(expected) < 2**53
        allowed = 0 if is_whole else _ROUNDING * max(1, abs(expected))
        return given == expected or abs(given - expected) <= allowed < inf
    if type(given) is float and type(expected) in (int, Fraction) and abs(expected) < 2**53:
        return bool(abs(given - expected) <= _ROUNDING)
    if (parts := _paired_parts(given, expected)) is None:
        return isinstance(given, bool) == isinstance(expected, bool) and (given == expected) is True
    if (pair := (id(given), id(expected))) in met:  # The values hold themselves.
        return True
    met[pair] = given, expected
    return all(_same(*two, met) for two in parts)


def _paired_parts(given: Any, expected: Any) -> Iterable[tuple[Any, Any]] | None:
    """The parts to compare one by one, or None if the two are to be compared whole."""
    kind: Any = type(expected)
    by_fields = is_dataclass(kind) or (kind.__eq__ is object.__eq__ and not callable(expected))
    if by_fields and kind.__module__ != "builtins" and type(given).__name__ == kind.__name__:
        return [(fields(given), fields(expected))]
    if all(isinstance(side, dict) for side in (given, expected)) and set(given) == set(expected):
        return ((given[key], expected[key]) for key in expected)
    if all(isinstance(side, list | tuple) for side in (given, expected)):
        return zip(given, expected, strict=True) if len(given) == len(expected) else None
    return None


def same(given: Any, expected: Any) -> bool:
    """Whether two values have the same content. A tuple may stand for a list."""
    try:
        return _same(given, expected, {})
    except Exception:
        return False


def difference(given: Any, expected: Any) -> tuple[str, str]:
    """Texts for the innermost place at which two long values first differ.

    >>> difference([[1, 2], [3, 4]], [[1, 2], [3, 5]])
    ('4', '5')
    """
    for _ in range(_DEEPEST):
        parts = _paired_parts(_plain(given), _plain(expected)) or ()
        if not (inner := next((pair for pair in parts if not same(*pair)), None)):
            break
        given, expected = inner
    texts = [shown(side, 10**7) for side in (given, expected)]
    start = max(0, sum(takewhile(bool, map(eq, *texts))) - 30)
    first, second = ("…" * bool(start) + shorten(text[start:]) for text in texts)
    return first, second


def _key(item: Any, depth: int = 4) -> str:
    item = _plain(item)
    if isinstance(item, list | tuple) and depth:
        return f"[{', '.join(_key(part, depth - 1) for part in item)}]"
    return shown(int(item) if isinstance(item, float) and item.is_integer() else item, 1000)


def in_order(value: Any, levels: int) -> Any:
    """A collection sorted by content, so many levels deep. Any other value stays as it is.

    >>> in_order([(2, 1), (0,)], 2)
    [[0], [1, 2]]
    """
    if not (levels and isinstance(value, list | tuple | set)):
        return value
    return sorted((in_order(item, levels - 1) for item in value), key=_key)


def _in_capitals(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_in_capitals(item) for item in value]
    return value.strip().upper() if isinstance(value, str) else value


def _advice(given: Any, expected: Any) -> str:
    if isinstance(expected, list | tuple):
        if not isinstance(given, list | tuple) or len(given) != len(expected):
            return f"The answer is a list or tuple of {plural(len(expected), 'item')}."
        right = map(same, _in_capitals(given), _in_capitals(expected))
        wrong = list(right).index(False)
        quoted = isinstance(given[wrong], str) and not isinstance(expected[wrong], str)
        advice = " Write it without quotes." * quoted
        return f"Item {wrong + 1}, {shown(given[wrong])}, is the first that is wrong.{advice}"
    if isinstance(given, str) and not isinstance(expected, str):
        return "That is text. Write the answer without quotes."
    if is_symbolic(expected) or (is_symbolic(given) and isinstance(expected, Number)):
        if isinstance(given, bool):
            return _A_COMPARISON
        if getattr(given, "is_Relational", False):
            return "That is an equation. Give only the formula."
        unequal = "It is not equal to the answer, in any form."
        return extra_symbol(given, symbol_names(expected)) or unequal
    if type(expected) in (int, float) and type(given) in (int, float):
        return f"The answer is {'larger' if expected > given else 'smaller'}."
    kind = _KINDS.get(type(expected), f"a {type(expected).__name__}")
    return "" if type(given) is type(expected) else f"The answer is {kind}."


def check_answer(answer: Any, expected: Any) -> Finding:
    """Compare a value or a sympy expression with the right one, in any equivalent form.

    >>> check_answer(8, 7).message
    'It is not 8. The answer is smaller.'
    """
    return NOT_ATTEMPTED if holds_a_blank(answer) else without_raising(_compared, answer, expected)


def _compared(answer: Any, expected: Any) -> Finding:
    given, expected = _plain(without_equation(answer)), _plain(expected)
    if same(_in_capitals(given), _in_capitals(expected)):
        return Finding(True, f"The answer is {shown(given, 100)}.")
    facts = f"It is not {shown(given)}. {_advice(given, expected)}".strip()
    return Finding(False, facts, state=given)


def _counted(truth: Callable[..., int], values: Mapping[str, int]) -> int:
    """`truth` at these values, passed by name in any case of letters, or else in their order."""
    try:
        parameters = list(inspect.signature(truth).parameters)[: len(values)]
    except ValueError:
        parameters = []
    for spelling in (str, str.lower):
        by_name = {spelling(name): value for name, value in values.items()}
        if sorted(map(spelling, parameters)) == sorted(by_name):
            return truth(*(by_name[spelling(name)] for name in parameters))
    return truth(*values.values())


def check_formula(formula: Any, count: Callable[..., int], **ranges: Iterable[int]) -> Finding:
    """Compare a sympy formula with a real count, for every value of each named symbol.

    >>> from sympy import Symbol
    >>> check_formula(2 * Symbol("n") - 1, lambda n: 2**n - 1, n=range(1, 9)).message
    'For n = 3 it gives 5, but should give 7.'
    """
    cases = [dict(zip(ranges, case, strict=True)) for case in product(*ranges.values())]
    if not ranges or not cases:
        raise ValueError("Give each symbol some values to try, as in n=range(1, 9).")
    if holds_a_blank(formula):
        return NOT_ATTEMPTED
    return without_raising(_against_counts, formula, cases, [_counted(count, at) for at in cases])


def _against_counts(formula: Any, cases: list[dict[str, int]], counts: list[int]) -> Finding:
    import sympy
    from sympy.core.function import AppliedUndef

    given, names = without_equation(formula), " and ".join(cases[0])
    if isinstance(given, bool):
        return Finding(False, f"Your answer is {given}. {_A_COMPARISON}")
    if isinstance(given, sympy.Rel):
        return Finding(False, f"{shown(given)} is an equation. Give only the formula in {names}.")
    if not isinstance(given, Number | sympy.Expr):
        return Finding(False, f"Write a formula in {names}, with no quotes; not {shown(given)}.")
    formula = sympy.sympify(given)
    if advice := extra_symbol(formula, set(cases[0])):
        return Finding(False, advice)
    if unknown := min(map(str, formula.atoms(AppliedUndef)), default=""):
        return Finding(False, f"Your formula still has {unknown}. Write it with {names} alone.")
    for values, counted in zip(cases, counts, strict=True):
        if not agrees(result := evaluated(formula, values), counted):
            where = ", ".join(f"{name} = {value}" for name, value in values.items())
            gives = shown(result.expand())
            return Finding(False, f"For {where} it gives {gives}, but should give {counted}.")
    return Finding(True, f"Your formula agrees with the count in all {len(cases)} cases tried.")
