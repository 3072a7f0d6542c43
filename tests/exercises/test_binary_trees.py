"""Beyond Hanoi 5: wrong answers, and other right ones."""

import pytest
from solutions import changed
from trying import assert_told, attempt, each_of

WRONG = {
    "trees.length": [
        (changed("trees.length", "return 0", "return 1"), "base case"),
        (changed("trees.length", "1 + ", "link.item + "), "step"),
    ],
    "trees.reverse_onto": [
        (
            changed("trees.reverse_onto", "return done", "return None"),
            "should return Link(9, None)",
        ),
        (changed("trees.reverse_onto", "return reverse_onto", "reverse_onto"), "None"),
    ],
    "trees.size": [
        (changed("trees.size", " + 1", ""), "size(Node(4))"),
        (changed("trees.size", "tree is None", "tree.left is None"), "AttributeError"),
    ],
    "trees.height": [
        (changed("trees.height", "max(", "min("), "step"),
        (changed("trees.height", "return 0", "return -1"), "base case"),
    ],
    "trees.postorder": [
        ("printed = [1, 3, 5, 6, 8, 9]", "That is inorder"),
        ("printed = [1, 5, 9, 3, 8, 6]", "level by level"),
    ],
    "trees.in_order": [
        (changed("trees.in_order", "[tree.value]", "tree.value"), "TypeError"),
        (changed("trees.in_order", "return []", "return"), "base case"),
    ],
    "trees.contains": [
        (changed("trees.contains", "wanted ==", "wanted is"), "Node(1000)"),
        (changed("trees.contains", "wanted <", "wanted >"), "should return True"),
        (
            "def contains(tree, wanted):\n    return tree is not None and (wanted == tree.value"
            " or contains(tree.left, wanted) or contains(tree.right, wanted))",
            "the most that this task allows",
        ),
    ],
    "trees.insert": [
        (changed("trees.insert", "tree.left = ", ""), "should return Node(4, Node(1), None)"),
        (changed("trees.insert", "    return tree\n", ""), "None"),
    ],
    "trees.as_text": [
        (changed("trees.as_text", "str(formula.value)", "formula.value"), "should return '7'"),
        (changed("trees.as_text", "{as_text(formula.left)}", "{formula.left}"), "Node(5)"),
    ],
}
OWN_CLASS = """
class Link:
    def __init__(self, item, rest):
        self.item = item
        self.rest = rest
"""
RIGHT = [
    ("trees.size", changed("trees.size", "tree is None", "not isinstance(tree, Node)")),
    ("trees.length", changed("trees.length", "link is None", "not link")),
    ("trees.reverse_onto", OWN_CLASS + changed("trees.reverse_onto")),
    (
        "trees.reverse_onto",
        changed(
            "trees.reverse_onto",
            "return reverse_onto(link.rest, Link(link.item, done))",
            "rest, link.rest = link.rest, done\n    return reverse_onto(rest, link)",
        ),
    ),
]


@pytest.mark.parametrize(("name", "source", "words"), each_of(WRONG))
def test_a_likely_wrong_answer(name, source, words):
    assert_told(name, source, words)


@pytest.mark.parametrize(("name", "source"), RIGHT)
def test_another_right_answer(name, source):
    report = attempt(name, source)
    assert report.ok, report.message
