"""Postman's `{{variables}}`: their values, and which of them are secrets."""

import re
from collections import ChainMap
from typing import Any

from toolcrib import jsontext
from toolcrib.importers.coerce import as_flag, as_string, dicts_in
from toolcrib.importers.messages import expands_too_far
from toolcrib.importers.samples.values import VARIABLE, is_stand_in
from toolcrib.secrets.detect import is_credential

# Variables may hold variables. A circle of them stops here.
MAX_ROUNDS = 5
# Characters that the variables of one collection may add in all.
MAX_EXPANSION = 40_000_000

_GENERATED = {"$guid": "{{uuid}}", "$randomUUID": "{{uuid}}", "$timestamp": "{{timestamp}}"}


class Variables:
    """The variables that apply in one folder or request."""

    def __init__(self, declared: Any, outer: "Variables | None" = None) -> None:
        own = {
            as_string(each.get("key") or each.get("id")): each
            for each in dicts_in(declared)
            if not as_flag(each.get("disabled"))
        }
        self._declared: ChainMap[str, dict[str, Any]] = outer._declared.new_child(own) if outer else ChainMap(own)
        self._root: Variables = outer._root if outer else self
        self._expanded = 0
        # One list for the whole collection.
        self.secrets: list[str] = outer.secrets if outer else []
        self.secrets += [self.value(name) for name in own if self.is_secret(name) and not is_stand_in(self.value(name))]

    def value(self, name: str) -> str:
        value = self._declared.get(name, {}).get("value")
        return "" if value is None else jsontext.as_text(value)

    def is_secret(self, name: str) -> bool:
        return self._declared.get(name, {}).get("type") == "secret" or is_credential(name, self.value(name))

    def holds_secret(self, text: str) -> bool:
        return any(map(self.is_secret, VARIABLE.findall(text)))

    def secrets_in(self, text: str) -> list[str]:
        values = (self.value(name) for name in dict.fromkeys(VARIABLE.findall(text)) if self.is_secret(name))
        return [value for value in values if value and not is_stand_in(value)]

    def is_defined(self, text: str) -> bool:
        """Whether the text is one variable that has a value, which no secret can be part of."""
        value = self.value(match[1].strip()) if (match := VARIABLE.fullmatch(text)) else ""
        return bool(value) and not VARIABLE.search(value)

    def fill(self, text: str) -> str:
        """Put in each value that is known. The other variables stay as they are."""
        self._count_characters(len(text))
        for _ in range(MAX_ROUNDS):
            before, text = text, VARIABLE.sub(self._replacement, text)
            if text == before:
                break
        return text

    def _count_characters(self, characters: int) -> None:
        self._root._expanded += characters
        if self._root._expanded > MAX_EXPANSION:
            raise expands_too_far()

    def _replacement(self, match: re.Match[str]) -> str:
        value = self.value(match[1].strip()) or _GENERATED.get(match[1], match[0])
        # Each replacement is work, however short its value.
        self._count_characters(len(value) + 20)
        return value
