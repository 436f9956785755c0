"""How many bytes of arguments are certainly quick to write into a request. More are handled in a side process."""

from collections import Counter

from toolcrib.arguments.parts import is_open
from toolcrib.http.media_types import BodyFormat
from toolcrib.schema.normalize import Normalizer
from toolcrib.schema.resolved import Shape

# The cost of one byte of arguments times their size. This much takes at worst some tens of milliseconds.
_BUDGET = 2_000_000
# Copying one character costs 1. This is for taking steps in Python for each value, as all but JSON does.
_IN_PYTHON = 500
# Writing a value in Python takes this many times as long as filling it in.
_SLOWER_THAN_FILLING = 30


class WritingCost:
    """A request can be far longer than its arguments, as each item of a list repeats its name and its defaults."""

    def __init__(self, schemas: Normalizer, formats: set[BodyFormat], params: Shape, placeholders: list[str]) -> None:
        in_python = schemas.has_files or bool(formats & {"form", "multipart", "xml"}) or _callers_choose_keys(params)
        self._own_limit = _BUDGET / (1 + schemas.longest_label + _IN_PYTHON * in_python)
        self._slowdown = _SLOWER_THAN_FILLING if in_python and schemas.fills_repeat else 1
        self._copies_in_path = max(Counter(placeholders).values(), default=1)

    def limit(self, checking_limit: float) -> float:
        return min(checking_limit / self._slowdown, self._own_limit) / self._copies_in_path


def _callers_choose_keys(params: Shape) -> bool:
    """Whether arguments can bring query keys of their own, or choose the body's format."""
    return any(map(is_open, params.parts)) or any(
        key.lower() == "content-type" or "object" in shape.types or shape.get("style") == "deepObject"
        for key, shape in params.properties.items()
    )
