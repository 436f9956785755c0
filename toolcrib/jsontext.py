"""JSON as the whole product reads and writes it: every number exact, no NaN, nothing escaped needlessly.

A number is an int, a float if that gives back the value that was written, and otherwise a Decimal.
"""

import json
import math
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from operator import length_hint
from typing import Any

import msgspec

from toolcrib.errors import invalid
from toolcrib.messages import Text, excerpt

MAX_DEPTH = 64
_CONTAINERS = {dict, list}

Number = int | float | Decimal


class _Ambiguous(ValueError):
    """Input that Python would read, but as something that its author did not write."""


def read_fraction(text: str) -> float | Decimal:
    """A number that is written with a point or an exponent. Raises ValueError beyond the range of a float."""
    number = float(text)
    # A float holds any 15 digits. A longer number is usually a float's own spelling, which `repr` is slower to give.
    if (len(text) <= 16 and (1e-300 < abs(number) < 1e300 or text == "0.0")) or _encode(number).decode() == text:
        return number
    if math.isfinite(number) and (number or not text.lower().partition("e")[0].strip("-0.")):
        return number if not number or as_decimal(number) == Decimal(text) else Decimal(text)
    raise _Ambiguous(Text("%(number)s is not a number that JSON can hold.", number=excerpt(text, 30)))


def check_finite(value: Any) -> None:
    """For a value that was computed, not parsed. Raises ValueError for NaN or infinity, which would become null."""
    json.dumps(value, allow_nan=False, default=float)


def as_decimal(number: float | Decimal) -> Decimal:
    return Decimal(str(number))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _Ambiguous(Text('The key "%(key)s" appears twice in one object. Keep one.', key=excerpt(key, 100)))
    return members


def _plain_text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{type(value).__name__} is not JSON.")
    return str.__str__(value)


# The encoder and decoder of the standard library are slower and cannot write a Decimal. But only they take half of a
# surrogate pair, which APIs do send when they cut a text short.
_decode = msgspec.json.Decoder(float_hook=read_fraction).decode
_encode = msgspec.json.Encoder(decimal_format="number", enc_hook=_plain_text).encode


def loads(text: str) -> Any:
    """Parse JSON, raising ValueError for whatever is not."""
    try:
        try:
            return _decode(text)
        except ValueError:
            return json.loads(text, parse_float=read_fraction, parse_constant=read_fraction)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def dumps(value: Any) -> str:
    try:
        return _encode(value).decode()
    except UnicodeEncodeError:
        return _with_surrogates(value)


def _with_surrogates(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{_with_surrogates(key)}:{_with_surrogates(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_with_surrogates, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else dumps(value)


def encode(value: Any) -> bytes:
    """Half of a surrogate pair, which UTF-8 cannot carry, becomes a question mark."""
    try:
        return _encode(value)
    except UnicodeEncodeError:
        return _with_surrogates(value).encode(errors="replace")


def pretty(value: Any) -> str:
    return msgspec.json.format(encode(value)).decode()


def as_text(value: Any) -> str:
    """Text as it is, and any other value as JSON."""
    return value if isinstance(value, str) else dumps(value)


def size(value: Any) -> float:
    """In bytes. Infinite for what is too deep or too broken to measure."""
    try:
        return len(_encode(value))
    except (UnicodeEncodeError, RecursionError):
        return math.inf


def deeper_than(value: Any, levels: int) -> bool:
    layer: list[Any] = [[value]]
    for _ in range(levels + 1):
        layer = [
            member
            for container in layer
            for member in (container.values() if type(container) is dict else container)
            if type(member) in _CONTAINERS
        ]
        if not layer:
            return False
    return True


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


def too_deep(limit: int = MAX_DEPTH) -> Text:
    return Text("Nested more than %(limit)s levels deep.", limit=limit)


def broken_text() -> Text:
    return Text("Holds half of a Unicode surrogate pair, which is not a character.")


def read_document(content: bytes, code: str, field: str = "", make_object: Callable[[Any], Any] | None = None) -> Any:
    """Parse JSON that a person saved or sent, or refuse it under `code` with the place and the cause.

    A repeated key is refused, unless `make_object` is there to build each object from its list of members.
    """
    if not content.strip():
        raise invalid(code, field, Text("There is no content; expected JSON."))
    try:
        return json.loads(
            content,
            parse_float=read_fraction,
            parse_constant=read_fraction,
            object_pairs_hook=make_object or _without_repeats,
        )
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
