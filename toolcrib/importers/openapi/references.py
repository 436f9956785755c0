"""Following `$ref` inside one description, with a bound on the work that references can cause."""

from typing import Any
from urllib.parse import unquote

from toolcrib import jsontext
from toolcrib.importers.drafts import Unusable
from toolcrib.importers.loose import as_dict
from toolcrib.importers.messages import blown_up
from toolcrib.messages import Text, excerpt

MAX_STEPS = 3_000_000
CHARACTERS_IN_STEP = 30
MAX_CHAIN = 32


class Unresolved(Unusable):
    def __init__(self, reference: str) -> None:
        shown = excerpt(reference.partition("?")[0], 100)
        super().__init__(Text('"%(name)s" is not in this file, so what it describes is unknown.', name=shown))


class References:
    def __init__(self, document: dict[str, Any]) -> None:
        self._document = document
        self._targets: dict[str, Any] = {}
        self._steps = 0

    def spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise blown_up()

    def spend_on(self, *values: Any) -> None:
        """For values that are about to be copied, perhaps once for each of many operations."""
        self.spend(1 + len(jsontext.dumps(values)) // CHARACTERS_IN_STEP)

    def target(self, reference: str) -> Any:
        if reference not in self._targets:
            self._targets[reference] = self._look_up(reference)
        if self._targets[reference] is None:
            raise Unresolved(reference)
        return self._targets[reference]

    def follow(self, written: Any) -> dict[str, Any]:
        """What a chain of references ends in. Members beside a reference override those of its target."""
        found = as_dict(written)
        for _ in range(MAX_CHAIN):
            self.spend(1 + len(found) // 10)
            if not isinstance(reference := found.get("$ref"), str):
                return found
            found = as_dict(self.target(reference)) | {key: value for key, value in found.items() if key != "$ref"}
        raise Unusable(Text("These references go in a circle without describing a value."))

    def peek(self, written: Any) -> dict[str, Any]:
        """As `follow`, where a broken reference is reported by other code or does not matter."""
        try:
            return self.follow(written)
        except Unusable:
            return {}

    def _look_up(self, reference: str) -> Any:
        if not reference.startswith("#/"):
            return None
        # Some generators do not escape a percent sign in a name.
        for spelling in (unquote(reference), reference):
            found: Any = self._document
            try:
                for key in spelling.split("/")[1:]:
                    found = found[int(key) if isinstance(found, list) else key.replace("~1", "/").replace("~0", "~")]
            except (LookupError, TypeError, ValueError):
                continue
            return found
        return None
