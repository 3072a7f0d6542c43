"""The check that marking sends to each notebook's process, so it loads no more than it must."""

from typing import Any

from hanoitutor.course import exercises
from hanoitutor.report import Finding


def check_saved(name: str, answer: Any) -> Finding:
    """The finding for an answer in a notebook that is marked. A judged one is its cell's text."""
    lesson, _, problem = name.partition(".")
    if lesson != "judge":
        return exercises.named(name)(answer)
    from hanoitutor.course.problems import find_problem
    from hanoitutor.judge.verdicts import judge_saved_cell

    tests = problem if problem.isdigit() else exercises.given("own_problem.hidden_tests")(problem)
    return judge_saved_cell(find_problem(tests), answer)
