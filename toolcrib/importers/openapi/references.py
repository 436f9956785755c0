"""Following `$ref` inside one description, with a bound on the work that references can cause."""

from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from toolcrib import jsontext
from toolcrib.importers.coerce import as_dict
from toolcrib.importers.drafts import Unusable
from toolcrib.importers.messages import expands_too_far
from toolcrib.messages import Text, excerpt
from toolcrib.schema.normalize import circular_references
from toolcrib.schema.references import follow_pointer

MAX_STEPS = 3_000_000
CHARACTERS_IN_STEP = 30
MAX_CHAIN = 32


class Unresolved(Unusable):
    """A reference points to nothing."""


def not_in_file(reference: str) -> Text:
    shown = excerpt(reference.partition("?")[0], 100)
    return Text('"%(name)s" is not in this file, so what it describes is unknown.', name=shown)


class References:
    def __init__(self, document: dict[str, Any]) -> None:
        self._document = document
        self._targets: dict[str, Any] = {}
        self._steps = 0

    def count_steps(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise expands_too_far()

    def count_copy(self, *values: Any) -> None:
        """Count the work of copying these values, which may happen once for each of many operations."""
        self.count_steps(1 + len(jsontext.dumps(values)) // CHARACTERS_IN_STEP)

    def find(self, reference: Any) -> Any:
        """What a reference points to, or None if it is broken."""
        if not isinstance(reference, str) or not reference.startswith("#/"):
            return None
        if reference not in self._targets:
            self._targets[reference] = self._look_up(reference)
        return self._targets[reference]

    def follow(self, written: Any) -> dict[str, Any]:
        """What a chain of references ends in. Members beside a reference override those of its target."""
        found = as_dict(written)
        for _ in range(MAX_CHAIN):
            self.count_steps(1 + len(found) // 10)
            if not isinstance(reference := found.get("$ref"), str):
                return found
            if (target := self.find(reference)) is None:
                raise Unresolved(not_in_file(reference))
            found = as_dict(target) | {key: value for key, value in found.items() if key != "$ref"}
        raise Unusable(circular_references())

    def follow_or_empty(self, written: Any) -> dict[str, Any]:
        """Like `follow`, but a broken reference gives an empty object."""
        try:
            return self.follow(written)
        except Unusable:
            return {}

    def _look_up(self, reference: str) -> Any:
        # Some generators do not escape a percent sign in a name.
        for spelling in (unquote(reference), reference):
            with suppress(LookupError):
                return follow_pointer(self._document, spelling)[1]
        return None
