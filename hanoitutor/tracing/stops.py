"""Each reason for which a run is stopped."""

from hanoitutor.report import Finding

UNCOPIED = "_uncopied_"
_SENTENCES = {
    "deep": "{call} went {limit:,} calls deep and was going deeper, so it was stopped.",
    "work": "{call} was still running after {limit:,} steps. Does a loop never end?",
    "calls": "{call} had made {limit:,} calls and had not finished, so it was stopped.",
    "steps": (
        "{call} had not finished after {limit:,} steps, the most that a trace holds. "
        "If no loop is endless, trace a smaller case."
    ),
    "printed": "{call} printed more than {limit:,} characters, so it was stopped.",
    "results": "{call} gave more than {limit:,} items and had not finished, so it was stopped.",
    "time": "{call} was still running after {limit} seconds of processor time.",
    "memory": "{call} kept taking more memory, and was stopped at {limit} MB.",
    "input": (
        "{call} asked for input(), and nobody is there to type. "
        "All that a function needs should come in through its parameters."
    ),
    "exit": "{call} called exit(), which ends the whole program. To end one call, use return.",
    "crash": "{call} was running when Python itself ended.",
    "uncopied": (
        "{call} uses a {limit} that was made outside the function. Your function is tried as a "
        "copy, and Python cannot copy a {limit}. Make it inside the function."
    ),
    "no answer": (
        "There was no answer for {limit} seconds. Either this machine is too busy, or a "
        "function waits for something, or the one that it is compared with is too slow. Run the "
        "cell again."
    ),
    "no copy": (
        "Your function is tried as a copy in a second Python process, and that could not be "
        "done here: {limit}"
    ),
}


class Stopped(BaseException):
    """Ends a run. Not an Exception, so that a learner's `except Exception` lets it pass."""

    def __init__(self, code: str, limit: object = None) -> None:
        super().__init__(code, limit)
        self.code, self.limit = code, limit

    def finding(self, call: str = "") -> Finding:
        """What is said of the call that was stopped. Some stops show no fault in the function."""
        judged = self.code not in ("uncopied", "no answer", "no copy")
        facts = _SENTENCES[self.code].format(call=call, limit=self.limit)
        return Finding(False, facts, judged=judged)
