"""`check_function` with examples in place of a reference."""

import pytest
from helpers import cell
from mutations import mutants
from recursions import RECURSIONS

from hanoitutor.checks.comparing import check_function

FACTORIAL = "def f(n):\n    if n == 0:\n        return 1\n    return n * f(n - 1)"
COUNTING = """
count = 0
def walk(n):
    if n:
        count += 1
        walk(n - 1)
def f(n):
    global count
    count = 0
    walk(n)
    return count
"""
KEEPING = """
def f(n):
    best = 0
    def look(k):
        if k == n:
            best = k
        else:
            look(k + 1)
    look(0)
    return best
"""


def checked(source, examples, **options):
    return check_function(cell(source)["f"], examples, **options)


@pytest.mark.parametrize(
    ("source", "examples", "options"),
    [
        (FACTORIAL, {3: 6, (0,): 1}, {"recursive": True}),
        ("def f(a, b): return a - b", {(3, 1): 2}, {}),
        ("def f(items): return sorted(items)", [([2, 1], [1, 2])], {}),
        ("def f(items): items.sort()", [([2, 1], [1, 2])], {"gives": "change"}),
        ("def f(n): print(n); print(n)", {1: "1\n1"}, {"gives": "print"}),
        ("def f(n): print(n); print(n)", {1: "\n    1\n    1\n    "}, {"gives": "print"}),
        ("def f(n): print(n)", {1: None}, {}),
    ],
)
def test_a_right_function_passes(source, examples, options):
    found = checked(source, examples, **options)
    assert found.ok, found.message


@pytest.mark.parametrize(
    ("source", "examples", "code", "line"),
    [
        (FACTORIAL.replace("n == 0", "False"), {3: 6}, "no_base", 4),
        (FACTORIAL.replace("n - 1", "n - 2"), {3: 3}, "steps_over", 4),
        (FACTORIAL.replace("return n *", "n *"), {3: 6}, "no_return", 4),
        ("def f(n):\n    if n:\n        return f(n - 1)\n    print(7)", {3: 7}, "no_return", 4),
        ("def f(n, a=[]):\n    a.append(n)\n    return a", {1: [1], 2: [2]}, "leftover", None),
        ("def f(n):\n    if n:\n        return 1 + f(0)\n    return None", {1: 1}, "none_used", 4),
        (COUNTING, {2: 2}, "missing_global", 4),
        (KEEPING, {2: 2}, "missing_nonlocal", 5),
        ("def f(n):\n    return n and 1 + f(n - 1)", {5000: 5000}, "needs_depth", None),
        (FACTORIAL.replace("return 1", "return 0"), {3: 6, 0: 1}, "wrong_base", 3),
        (FACTORIAL.replace("*", "+"), {3: 6, 1: 1, 0: 1}, "wrong_step", 4),
    ],
)
def test_a_cause_that_needs_no_reference(source, examples, code, line):
    found = checked(source, examples)
    assert (found.ok, found.cause.code, found.line) == (False, code, line)


@pytest.mark.parametrize("name", ["factorial", "reverse", "gcd"])
def test_no_call_is_called_right_or_wrong_that_no_example_covers(name):
    right, inputs = RECURSIONS[name]
    args = inputs[-1] if isinstance(inputs[-1], tuple) else (inputs[-1],)
    for *_, wrong in mutants(right):
        found = checked(wrong, {args: cell(right)["f"](*args)})
        assert not any(w in found.message for w in ("was right", "were right", "task does not say"))


@pytest.mark.parametrize(
    ("source", "examples", "judged"),
    [
        ("def f(n):\n    while n:\n        n -= 1\n    return n", {10**6: 0}, False),
        ("def f(n): return n if n < 2 else f(n - 1) + f(n - 2)", {30: 832040}, False),
        ("def f(n): return n and 1 + f(n - 1)", {2000: 2000}, False),
        ("def f(n): return n and 1 + f(n + 1)", {2000: 2000}, True),
    ],
)
def test_an_example_that_may_only_be_too_large_is_not_judged(source, examples, judged):
    found = checked(source, examples)
    assert (found.ok, found.judged) == (False, judged)


@pytest.mark.parametrize(("body", "way"), [("print(sorted(a))", "print"), ("a.sort()", "change")])
def test_a_result_that_comes_out_another_way_gets_advice(body, way):
    assert f'gives="{way}"' in checked(f"def f(a): {body}", [([2, 1], [1, 2])]).facts
    assert "gives=" not in checked(f"def f(a): {body}", [([2, 1], [1, 3])]).facts


def test_a_tuple_that_was_meant_as_a_list_gets_advice():
    assert "write pairs" in checked("def f(items): return items", {(2, 1): [1, 2]}).facts


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (({},), "at least one"),
        (({1: ...},), "no result"),
        ((abs,), "then its inputs"),
        (([1, 2],), "or else examples"),
        (({1: 1}, [1]), "a right function"),
    ],
)
def test_examples_that_say_nothing_are_refused(given, words):
    with pytest.raises((TypeError, ValueError), match=words):
        check_function(cell(FACTORIAL)["f"], *given)
