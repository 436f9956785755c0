"""How many bytes of arguments are certainly quick to write into a request. More are handled in a side process."""

from toolcrib.schema.normalize import Normalizer

# The cost of one byte of arguments times their size. This much takes at worst some tens of milliseconds.
_BUDGET = 2_000_000
# Copying one character costs 1. This is for taking steps in Python for each value, as all but JSON does.
_IN_PYTHON = 500
# Writing a value in Python takes this many times as long as filling it in.
_SLOWER_THAN_FILLING = 30


class WritingCost:
    def __init__(self, schemas: Normalizer) -> None:
        self._longest_label, self._fills_repeat = schemas.longest_label, schemas.fills_repeat

    def limit(self, checking_limit: float, in_python: bool) -> float:
        """A request can be far longer than its arguments, as each item of a list repeats its name and its defaults."""
        if in_python and self._fills_repeat:
            checking_limit /= _SLOWER_THAN_FILLING
        return min(checking_limit, _BUDGET / (1 + self._longest_label + _IN_PYTHON * in_python))
