"""The form's list of values that may be secrets: what was guessed for each, and the user's choice."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

from wtforms import Field

from toolcrib.definition.model import Definition
from toolcrib.messages import excerpt
from toolcrib.redaction import MASK
from toolcrib.secrets.detect import is_credential, looks_random
from toolcrib.secrets.locations import Slot, is_masked, slots_of

_PREFIX = "secret "
_MOST_ROWS = 200
_MOST_SECRETS_IN_A_ROW = 4


class Guess(NamedTuple):
    input_name: str
    field: str
    shown: str
    is_secret: bool
    # "true", "false", or "" to go by the guess.
    choice: str
    # Whether the guess deserves a look. Most values plainly are data.
    is_notable: bool


class SecretChoices(Field):
    """Its data is each choice by its input's name. That name holds the value's purpose and not its place, so a choice
    follows a segment that moves, and does not pass to another that takes its place."""

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        sent = {name: choice for name, choice in (formdata or {}).items() if name.startswith(_PREFIX) and choice}
        self.data = sent if formdata or not isinstance(data, dict) else data

    def applying_to(self, definition: Definition) -> dict[str, bool]:
        chosen: dict[str, bool] = {}
        # Making a segment secret changes the purpose of the next one, whose choice is then found too.
        for _ in range(_MOST_SECRETS_IN_A_ROW):
            inputs, before = _inputs(definition.model_copy(update={"secrets": chosen})), chosen
            chosen = {slot.field: self.data[name] == "true" for name, slot, _ in inputs if name in self.data}
            if chosen == before:
                break
        return chosen

    def rows(self, definition: Definition) -> list[Guess]:
        inputs = _inputs(definition.model_copy(update={"secrets": self.applying_to(definition)}))
        return sorted((self._row(*each) for each in inputs), key=lambda row: not row.is_notable)[:_MOST_ROWS]

    def _row(self, name: str, slot: Slot, value: str) -> Guess:
        is_secret, choice = slot.is_guessed or is_masked(value), self.data.get(name, "")
        shown = MASK if slot.is_secret or is_masked(value) else excerpt(value, 60)
        if slot.in_path and (word := slot.purpose.partition(" after ")[2]):
            shown = f"{excerpt(word, 30)}/{shown}"
        is_notable = is_secret or bool(choice) or looks_random(value) or is_credential(slot.field.rpartition(".")[2])
        return Guess(name, slot.field, shown, is_secret, choice, is_notable)


def choices_in(definition: Definition) -> dict[str, str]:
    overruled = definition.secrets or {}
    return {name: str(slot.is_secret).lower() for name, slot, _ in _inputs(definition) if slot.field in overruled}


def _inputs(definition: Definition) -> Iterator[tuple[str, Slot, str]]:
    """Each value that takes a choice, with the name of its input."""
    seen: Counter[str] = Counter()
    for slot, value in slots_of(definition).items():
        if slot.can_be_overruled:
            seen[slot.purpose] += 1
            yield _PREFIX + quote(f"{slot.purpose} {seen[slot.purpose]}"), slot, value
