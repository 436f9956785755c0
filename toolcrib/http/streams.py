"""Replies that are a series of events: server-sent events (SSE), and JSON with one value to a line (NDJSON)."""

import re
from typing import Any

from toolcrib import jsontext
from toolcrib.http.media_types import body_format

SSE = "text/event-stream"
# Read as NDJSON is, though a request is not written so.
_OTHER_JSON_STREAMS = ("json-seq", "/stream+json")
_FIELD_NAME = re.compile(r"[\w-]*")
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


def is_stream(media_type: str) -> bool:
    return media_type == SSE or body_format(media_type) == "ndjson" or media_type.endswith(_OTHER_JSON_STREAMS)


def read_events(text: str, media_type: str, still_open: bool) -> list[Any]:
    """An open stream's unfinished last event is left out. Raises ValueError if the text is not such a stream."""
    lines = _LINE_BREAK.split(text)
    if still_open:
        lines.pop()
    if media_type == SSE:
        return _server_sent_events(lines if still_open else [*lines, ""])
    return [jsontext.loads(value) for line in lines if (value := line.strip("\x1e \t"))]


def _server_sent_events(lines: list[str]) -> list[Any]:
    events: list[Any] = []
    fields: dict[str, str] = {}
    data: list[str] = []
    for line in lines:
        name, _, value = line.partition(":")
        if not line:
            if fields or data:
                events.append(fields | {"data": _json_or_text("\n".join(data))})
            fields, data = {}, []
        elif name == "data":
            data.append(value.removeprefix(" "))
        elif not _FIELD_NAME.fullmatch(name):
            # Some servers put an error in plain JSON into the stream, and it must not be lost.
            raise ValueError("not an event stream")
        elif name not in ("", "retry"):
            fields[name] = value.removeprefix(" ")
    return events


def _json_or_text(data: str) -> Any:
    """Only an object or a list is parsed: a piece of streamed text may well be "42" or " true"."""
    try:
        return jsontext.loads(data) if data.lstrip().startswith(("{", "[")) else data
    except ValueError:
        return data
