"""A reply, and reading its bytes as JSON, events, text or a file."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import webencodings

from toolcrib import jsontext
from toolcrib.http.headers import parse_content_type
from toolcrib.http.streams import is_stream, read_events
from toolcrib.redaction import Redactor

MAX_REPLY_BYTES = 10 * 1024 * 1024
# Deeper JSON is passed on as text: clients' parsers, and ours, run out of stack.
DEEPEST = 128

_TEXTUAL = re.compile(r"^text/|json|xml|yaml|javascript")
_BINARY = re.compile(r"^(image|audio|video|font)/|^application/(pdf|zip|gzip)$")
# A declaration that can be read as ASCII is not in UTF-16, whatever it says.
_XML_ENCODING = re.compile(rb"""(?i)<\?xml [^>]{0,100}encoding=["'](?!utf-16)([\w-]{1,30})""")
_MEDIA_TYPE = re.compile(r"[\w.+-]{1,127}/[\w.+-]{1,127}", re.ASCII)


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    content: bytes
    # The method of the request that it answers.
    method: str = "GET"
    # It is a stream of events that had not ended at the time-out.
    still_open: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        """aiohttp's headers cannot be pickled, and reading needs only this one."""
        return Response, (self.status, {"Content-Type": self.headers.get("Content-Type", "")}, *self[2:])

    @property
    def media_type(self) -> str:
        return parse_content_type(self.headers.get("Content-Type", ""))[0]


class Binary(dict[str, Any]):
    """Stands for a reply that is not text, and gives its `content_type` and `size`."""


def read_reply(response: Response, redactor: Redactor) -> Any:
    """The reply as a JSON value with every echoed secret masked. None if it is empty."""
    content_type = response.headers.get("Content-Type", "")
    media_type, encoding = parse_content_type(content_type)
    if media_type != "application/json" and "charset" not in content_type.lower():
        encoding = _declared_by_xml(response.content) or encoding
    text, _ = webencodings.decode(response.content, encoding)
    if not text or text.isspace():
        return None
    try:
        value = jsontext.loads(text) if media_type == "application/json" else _parse(text, media_type, response)
    except ValueError:
        if "\x00" in text or (not _TEXTUAL.search(media_type) and (_BINARY.search(media_type) or "\ufffd" in text)):
            is_usable = _MEDIA_TYPE.fullmatch(redactor.text(media_type))
            return Binary(
                content_type=media_type if is_usable else "application/octet-stream", size=len(response.content)
            )
        return redactor.text(text)
    if len(text) > 2 * DEEPEST and jsontext.deeper_than(value, DEEPEST):
        return redactor.text(jsontext.dumps(value))
    # An API may escape any character, so the search runs on our own spelling when it has escaped some.
    searched = jsontext.encode(value).decode() if "\\u" in text else text
    return redactor.json(value) if redactor.suspects(searched) else value


def _declared_by_xml(content: bytes) -> webencodings.Encoding | None:
    declared = _XML_ENCODING.match(content)
    return declared and webencodings.lookup(declared[1].decode())


def _parse(text: str, media_type: str, response: Response) -> Any:
    if is_stream(media_type):
        with suppress(ValueError):
            return read_events(text, media_type, response.still_open)
    return jsontext.loads(text)
