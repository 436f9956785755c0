"""The only ways in which text enters generated code."""

import keyword
import re
import textwrap
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from toolcrib.names import Namer, ascii_name, words

WIDTH = 100
INDENT = "    "

_ESCAPES = {"\\": "\\\\", '"': '\\"'}


def _escaped(text: str) -> str:
    # repr also escapes the invisible characters that could make code read differently from how it runs.
    if not text.isprintable() or "\\" in text or '"' in text:
        return "".join(
            _ESCAPES.get(character) or (character if character.isprintable() else repr(character)[1:-1])
            for character in text
        )
    return text


def literal(value: Any) -> str:
    """A JSON value as Python, on one line."""
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    return f'Decimal("{value}")' if isinstance(value, Decimal) else repr(value)


def wrapped_literal(value: Any, room: int, prefix: str = "") -> str:
    """A JSON value after `prefix`, on several lines if it does not fit in `room` characters."""
    inner = room - len(INDENT)
    if isinstance(value, dict):
        members = [wrapped_literal(member, inner, f'"{_escaped(key)}": ') for key, member in value.items()]
        return bracketed(prefix + "{", members, "}", room - 1)
    if isinstance(value, list):
        return bracketed(prefix + "[", (wrapped_literal(item, inner) for item in value), "]", room - 1)
    return prefix + literal(value)


def docstring(text: str) -> str:
    """Text as a docstring, to be indented by one level."""
    paragraphs = re.split(r"\r?\n", text.strip())
    lines = [
        _escaped(line)
        for paragraph in paragraphs
        for line in textwrap.wrap(paragraph, WIDTH - 10, break_long_words=False, break_on_hyphens=False) or [""]
    ]
    return '"""' + "\n".join(lines) + ('\n"""' if len(lines) > 1 else '"""')


def bracketed(opening: str, items: Iterable[str], closing: str, room: int) -> str:
    """Items on one line if that takes at most `room` characters, or else one to a line."""
    items = list(items)
    line = opening + ", ".join(items) + closing
    if not items or (len(line) <= room and "\n" not in line):
        return line
    return opening + "\n" + indent(",\n".join(items)) + ",\n" + closing


def indent(code: str) -> str:
    if "\n\n" in code:
        return textwrap.indent(code, INDENT)
    return INDENT + code.replace("\n", "\n" + INDENT)


class Namespace:
    """Hands out identifiers that differ from each other, from Python's keywords and from `reserved`."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._reserved = {*reserved, *keyword.kwlist}
        self.taken = set(self._reserved)
        self._namer = Namer()

    def is_usable(self, text: str) -> bool:
        return bool(re.fullmatch("[a-z][a-z0-9_]*", text)) and text not in self.taken

    def snake(self, text: str, fallback: str) -> str:
        name = "_".join(words(ascii_name(text, fallback)))
        return self._claim(re.sub(r"(?<=[a-z])_(?=\d)", "", name) if name[0].isalpha() else f"{fallback}_{name}")

    def pascal(self, text: str, fallback: str) -> str:
        name = "".join(word.capitalize() for word in words(ascii_name(text, fallback)))
        return self._claim(name if name[0].isalpha() else fallback + name)

    def _claim(self, name: str) -> str:
        name = self._namer.unique(name + "_" if name in self._reserved else name, self.taken)
        self.taken.add(name)
        return name
