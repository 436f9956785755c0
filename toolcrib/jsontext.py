"""JSON as the whole product reads and writes it: exact integers, no NaN, nothing escaped needlessly."""

import json
import math
from collections import Counter
from contextlib import suppress
from operator import length_hint
from typing import Any

from pydantic_core import from_json, to_json

from toolcrib.errors import invalid
from toolcrib.messages import Text, excerpt

MAX_DEPTH = 64
_LONG_TEXT = 100_000
_CONTAINERS = {dict, list}


class _Ambiguous(ValueError):
    """Input that Python would read, but as something that its author did not write."""


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise _Ambiguous(Text("%(number)s is not a number that JSON can hold.", number=excerpt(text, 30)))
    return number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _Ambiguous(Text('The key "%(key)s" appears twice in one object. Keep one.', key=excerpt(key, 100)))
    return members


_decode = json.JSONDecoder(parse_float=_finite, parse_constant=_finite).decode
dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
pretty = json.JSONEncoder(ensure_ascii=False, indent=2).encode


def loads(text: str) -> Any:
    """Parse JSON, raising ValueError for whatever is not."""
    if len(text) > _LONG_TEXT:
        # This parser is faster, but it reads 1e999 as infinity, and refuses deep nesting and half a surrogate pair.
        with suppress(ValueError, TypeError):
            value = from_json(text, allow_inf_nan=False)
            if b"Infinity" not in to_json(value):
                return value
    try:
        return _decode(text)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def encode(value: Any) -> bytes:
    try:
        return to_json(value)
    except ValueError:
        # An API may send half of a surrogate pair, which UTF-8 cannot carry.
        return dumps(value).encode(errors="replace")


def as_text(value: Any) -> str:
    """Text as it is, and any other value as JSON."""
    return value if isinstance(value, str) else dumps(value)


def size(value: Any) -> float:
    """In bytes. Infinite for what is too deep or too broken to measure."""
    try:
        return len(to_json(value))
    except ValueError:
        return math.inf


def _containers_in(containers: list[Any]) -> list[Any]:
    return [
        member
        for container in containers
        for member in (container.values() if type(container) is dict else container)
        if type(member) in _CONTAINERS
    ]


def deeper_than(value: Any, levels: int) -> bool:
    layer = [[value]]
    return all(layer := _containers_in(layer) for _ in range(levels + 1))


def surely_longer_than(value: Any, characters: int) -> bool:
    """Looks at no more than that many members, however large the value."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        characters -= length_hint(value)
        if characters < 0:
            return True
        if type(value) in _CONTAINERS:
            waiting += value.values() if type(value) is dict else value
    return False


def too_deep() -> Text:
    return Text("Nested more than %(limit)s levels deep.", limit=MAX_DEPTH)


def broken_text() -> Text:
    return Text("Holds half of a Unicode surrogate pair, which is not a character.")


def read_document(content: bytes, code: str, field: str = "") -> Any:
    """Parse JSON that a person saved or sent, or refuse it under `code` with the place and the cause."""
    if not content.strip():
        raise invalid(code, field, Text("There is no content; expected JSON."))
    try:
        return json.loads(content, parse_float=_finite, parse_constant=_finite, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = Text(
            "Line %(line)s, column %(column)s: %(why)s", line=error.lineno, column=error.colno, why=_why(error)
        )
    except UnicodeDecodeError:
        cause = Text("The text is not UTF-8. Save it as UTF-8.")
    except RecursionError:
        cause = too_deep()
    except _Ambiguous as error:
        cause = error.args[0]
    except ValueError:
        cause = Text("A number has too many digits.")
    raise invalid(code, field, cause)


def _why(error: json.JSONDecodeError) -> Text:
    """Name the usual slips of hand-written JSON. Never quotes the text, which may hold a secret."""
    before, here = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if here.startswith("```"):
        return Text("Remove the Markdown code fence around the JSON.")
    if here.startswith(("//", "/*", "#")):
        return Text("JSON has no comments.")
    if (before.endswith(",") and here.startswith(("}", "]"))) or "trailing comma" in error.msg:
        return Text("Remove the comma after the last item.")
    if here.startswith(("'", "“", "”", "‘", "’")):
        return Text('JSON takes straight double quotes (").')
    if here[:1] in ("，", "：", "｛", "｝", "\u00a0", "\u3000", "\u200b", "\ufeff"):
        return Text("Replace the character U+%(code)04X with its plain ASCII form.", code=ord(here[0]))
    if not here:
        return Text("The text ends before the JSON is complete.")
    return Text("%(reason)s.", reason=error.msg.removesuffix(" at").removesuffix(" starting"))
