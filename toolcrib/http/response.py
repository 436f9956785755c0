"""Reading a reply's bytes as JSON, text or binary, and cutting a result to a size that a model can take."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import webencodings

from toolcrib import jsontext
from toolcrib.definition.response_mapping import ResponseMapping
from toolcrib.errors import CallError
from toolcrib.http.headers import parse_content_type
from toolcrib.messages import Text
from toolcrib.redaction import Redactor

MAX_REPLY_BYTES = 10 * 1024 * 1024
MAX_RESULT_CHARACTERS = 100_000
# Deeper JSON is passed on as text: clients' parsers, and ours, run out of stack.
_DEEPEST = 128
# As in `weights`, and before that of masking.
READING_WEIGHT = 2

_TEXTUAL = re.compile(r"^text/|json|xml|yaml|javascript")
_BINARY = re.compile(r"^(image|audio|video|font)/|^application/(pdf|zip|gzip)$")


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    content: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        """aiohttp's headers cannot be pickled, and reading needs only this one."""
        return Response, (self.status, {"Content-Type": self.headers.get("Content-Type", "")}, self.content)


class Result(NamedTuple):
    # As JSON, if it was to be kept.
    reply: bytes | None
    # What a model gets, as a value and as text.
    result: Any = None
    text: str = ""
    error: CallError | None = None


def interpret(response: Response, mapping: ResponseMapping, redactor: Redactor, keep_reply: bool) -> Result:
    reply = read_reply(response, redactor)
    kept = jsontext.encode(reply) if keep_reply else None
    if not 200 <= response.status < 300:
        if reply is None:
            message = Text("The API answered %(status)s.", status=response.status)
        else:
            message = Text(
                "The API answered %(status)s: %(cause)s", status=response.status, cause=mapping.complaint(reply)
            )
        return Result(kept, error=CallError("http_status", message))
    try:
        # An empty reply is a success in itself, with nothing to map.
        return Result(kept, *fit(mapping.apply(reply) if response.content.strip() else None))
    except CallError as error:
        return Result(kept, error=error)


def read_reply(response: Response, redactor: Redactor) -> Any:
    """The reply as a JSON value with every echoed secret masked. None if it is empty."""
    media_type, encoding = parse_content_type(response.headers.get("Content-Type", ""))
    text, _ = webencodings.decode(response.content, encoding)
    if not text or text.isspace():
        return None
    try:
        value = jsontext.loads(text)
    except ValueError:
        if "\x00" in text or (not _TEXTUAL.search(media_type) and (_BINARY.search(media_type) or "\ufffd" in text)):
            return {
                "content_type": redactor.text(media_type) or "application/octet-stream",
                "size": len(response.content),
            }
        return redactor.text(text)
    if len(text) > 2 * _DEEPEST and jsontext.deeper_than(value, _DEEPEST):
        return redactor.text(jsontext.dumps(value))
    # An API may escape any character, so the search runs on our own spelling when it has escaped some.
    return redactor.json(value) if redactor.suspects(_spelled(value) if "\\u" in text else text) else value


def fit(result: Any) -> tuple[Any, str]:
    """Return the result, cut and marked as cut if it is too long, and the same as text."""
    text = result if isinstance(result, str) else _spelled(result)
    if len(text) <= MAX_RESULT_CHARACTERS:
        return result, text
    room = MAX_RESULT_CHARACTERS - 200
    if isinstance(result, str):
        result = f"{_shrink(result, room)}\n[truncated: the whole text has {len(text)} characters]"
    else:
        result = {"truncated": True, "original_characters": len(text), "result": _shrink(result, room)}
    return result, result if isinstance(result, str) else _spelled(result)


def _spelled(value: Any) -> str:
    return jsontext.encode(value).decode()


def _size(value: Any, room: int = MAX_RESULT_CHARACTERS) -> int:
    """Exact if the value fits in `room`. Measuring all of a large one at each of its levels would be quadratic."""
    return room + 1 if jsontext.surely_longer_than(value, room) else len(_spelled(value))


def _shrink(value: Any, room: int) -> Any:
    """The start of a value that is too long, in at most about `room` characters of JSON."""
    if isinstance(value, str):
        value = value[:room]
        while value and (size := _size(value)) >= room:
            value = value[: len(value) * room // (size + 1) - 1]
        return value + "…"
    if isinstance(value, list):
        items, left = [], room
        for item in value:
            left -= _size(item, left) + 1
            if left < 2:
                break
            items.append(item)
        # Half a record misleads, so one is cut only if there is no whole one.
        return items or [_shrink(value[0], room - 3)]
    if not isinstance(value, dict):
        return "…"
    # Small members come first, so that a total or a cursor survives the list beside it.
    few = len(value) <= 100
    kept = {}
    for number, key in enumerate(sorted(value, key=lambda key: _size({key: value[key]}, room)) if few else value):
        share = room // (len(value) - number) if few else room
        if _size(key) + _size(value[key], share) + 2 < share:
            kept[key] = value[key]
        elif share > _size(key) + 50 and value[key]:
            kept[key] = _shrink(value[key], share - _size(key) - 4)
        else:
            break
        room -= _size(key) + _size(kept[key]) + 2
    return {key: kept[key] for key in value if key in kept}
