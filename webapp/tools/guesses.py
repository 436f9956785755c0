"""The form's list of values that may be secrets: what was guessed for each, and the user's choice."""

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
    """Its data is each choice by its input's name. That name holds the value's purpose as well as its field, so a
    choice never passes to another value that moves into the same place."""

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        sent = {name: choice for name, choice in (formdata or {}).items() if name.startswith(_PREFIX) and choice}
        self.data = sent if formdata or not isinstance(data, dict) else data

    def applying_to(self, definition: Definition) -> dict[str, bool]:
        names = {slot.field: _input_name(slot) for slot in slots_of(definition)}
        return {field: self.data[name] == "true" for field, name in names.items() if name in self.data}

    def rows(self, definition: Definition) -> list[Guess]:
        rows = [self._row(slot, value) for slot, value in slots_of(definition).items() if slot.can_be_overruled]
        return sorted(rows, key=lambda row: not row.is_notable)[:_MOST_ROWS]

    def _row(self, slot: Slot, value: str) -> Guess:
        is_secret, choice = slot.is_guessed or is_masked(value), self.data.get(_input_name(slot), "")
        is_hidden = is_masked(value) or (choice == "true" if choice else is_secret)
        shown = MASK if is_hidden else excerpt(value, 60)
        if slot.in_path and (word := slot.purpose.partition(" after ")[2]):
            shown = f"{excerpt(word, 30)}/{shown}"
        is_notable = is_secret or bool(choice) or looks_random(value) or is_credential(slot.field.rpartition(".")[2])
        return Guess(_input_name(slot), slot.field, shown, is_secret, choice, is_notable)


def choices_in(definition: Definition) -> dict[str, str]:
    overruled = definition.secrets or {}
    return {
        _input_name(slot): str(overruled[slot.field]).lower()
        for slot in slots_of(definition)
        if slot.field in overruled
    }


def _input_name(slot: Slot) -> str:
    return _PREFIX + quote(f"{slot.field} {slot.purpose}")
