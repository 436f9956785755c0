"""Writing a value into a query, a form, a path or a header, in OpenAPI's styles."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from toolcrib import jsontext
from toolcrib.arguments.parameters import Parameter

_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|"}


def scalar(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, (float, Decimal)):
        return format(jsontext.as_decimal(value), "f")  # Many servers do not read 1e-05.
    return "" if value is None else jsontext.dumps(value)


def escape(text: str) -> str:
    """Most keys and values are one plain word, and this test is much quicker than `quote`."""
    return text if text.isascii() and text.isalnum() else quote(text, safe="*")


def escape_segments(text: str) -> str:
    return quote(text, safe="*/")


def pairs(parameter: Parameter, value: Any, spell: Callable[[str], str] = escape) -> Iterator[tuple[str, str]]:
    """The keys, and the values passed through `spell`, that a value adds to a query or a form."""
    key = parameter.key
    if value is None:
        return
    if not isinstance(value, (dict, list)):
        yield key, spell(scalar(value))
    elif parameter.style == "deepObject":
        yield from ((name, spell(text)) for name, text in _bracketed(key, value))
    elif not parameter.explode:
        delimiter = _DELIMITERS.get(parameter.style)
        yield key, (spell(delimiter) if delimiter else ",").join(map(spell, _flat(value)))
    elif isinstance(value, list):
        yield from ((key, spell(scalar(item))) for item in value if item is not None)
    elif parameter.place == "body":
        yield key, spell(scalar(value))
    else:
        for name, member in value.items():
            yield from pairs(Parameter(name, "body"), member, spell)


def joined(parameter: Parameter, value: Any, spell: Callable[[str], str] = escape) -> str:
    """A value as one path segment or one header value."""
    if isinstance(value, dict) and parameter.explode:
        items = [f"{spell(name)}={spell(scalar(member))}" for name, member in value.items()]
    else:
        items = list(map(spell, _flat(value)))
    if parameter.style == "label":
        return "." + ("." if parameter.explode else ",").join(items)
    if parameter.style == "matrix":
        name = "" if isinstance(value, dict) and parameter.explode else spell(parameter.key) + "="
        return "".join(f";{name}{item}" for item in (items if parameter.explode else [",".join(items)]))
    return ",".join(items)


def _flat(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [scalar(each) for member in value.items() for each in member]
    return list(map(scalar, value if isinstance(value, list) else [value]))


def _bracketed(key: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for name, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _bracketed(f"{key}[{name}]", member)
    elif value is not None:
        yield key, scalar(value)
