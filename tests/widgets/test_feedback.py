import pytest
from helpers import control
from IPython.core.error import UsageError

from hanoilib import check, submit
from hanoitutor.judge.magic import judge_cell


@pytest.fixture
def displayed(monkeypatch):
    outputs = []
    monkeypatch.setattr("IPython.display.display", lambda output, **_: outputs.append(output))
    return outputs


def test_a_failed_check_shows_its_message_its_board_and_its_trace(displayed):
    check(lambda n, source, target, spare: print(target, source))._ipython_display_()
    message, board, offer = displayed
    assert "Peg C is empty" in message["text/html"] and "image/png" in board._repr_mimebundle_()[0]
    control(offer, "_Button")._handle_custom_msg({}, [])
    assert control(offer, "IntSlider").max > 0


def test_output_is_never_shown_as_html(displayed):
    submit(11729, "print('<script>')")._ipython_display_()
    check(lambda n, a, b, c: print("<script>"))._ipython_display_()
    assert all("&lt;script&gt;" in output["text/html"] for output in (displayed[0], displayed[2]))


def test_the_magic_counts_lines_as_the_cell_does():
    assert (
        "line 3, in <module>: 1 / 0"
        in judge_cell(submit, "11729  # mine", "x = 1\n1 / 0\n").message
    )
    assert "not attempted yet" in judge_cell(submit, "11729", "# Soon.\n...\n").message


@pytest.mark.parametrize("line", ["", "1000", "1914 rust", "1914 c extra"])
def test_a_wrong_magic_line_is_a_usage_error(line):
    with pytest.raises(UsageError, match=r"problem|language"):
        judge_cell(submit, line, "print(1)")
