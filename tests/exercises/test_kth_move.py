"""Lesson 11's exercises, and its worked solution."""

import pytest
from helpers import SERIES
from judged import changed, judged, program_in, worked_solution
from trying import assert_told, each_of, names_before

from hanoilib import submit

WRONG = {
    "kth_move.inner": [
        ("inner = 100 - 63", "That is what is"),
        ("inner = 100", "The smaller job counts"),
    ],
    "kth_move.on_the_stack": [
        ("on_the_stack = [22, 6, 2]", "Your list has each"),
        ("on_the_stack = [2, 6, 6, 22]", "Your list has the newest"),
        ("on_the_stack = [2, 2, 2, 2]", "Your list has the same"),
    ],
    "judge.23250": [
        (changed("judge.23250", "k, source, spare, target", "k, source, target, spare"), ": 2 1"),
        (changed("judge.23250", "2 ** (n - 1)", "2**n / 2"), "should be"),
    ],
    "kth_move.which_disk": [
        (changed("kth_move.which_disk", "return n", "return n - 1"), "which_disk(1, 1)"),
        (changed("kth_move.which_disk", "return n", "return k"), "which_disk(3, 4)"),
    ],
}


@pytest.mark.parametrize(("name", "source", "words"), each_of(WRONG))
def test_a_likely_wrong_answer(name, source, words):
    assert_told(name, source, words)


def test_the_worked_solution_is_accepted():
    assert judged(worked_solution(11)).verdict == "AC"


def test_the_tempting_attempt_passes_the_small_test_and_runs_out_of_memory():
    program = program_in(11, "cell-11-08").partition("\n")[2]
    report = submit(names_before(SERIES[11], "end")["two_tests"], program)
    assert report.verdict == "MLE" and "Test 2 of 2" in report.message
