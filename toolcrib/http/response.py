"""A reply, and reading its bytes as JSON, text or binary."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import webencodings

from toolcrib import jsontext
from toolcrib.http.headers import parse_content_type
from toolcrib.redaction import Redactor

MAX_REPLY_BYTES = 10 * 1024 * 1024
# Deeper JSON is passed on as text: clients' parsers, and ours, run out of stack.
_DEEPEST = 128

_TEXTUAL = re.compile(r"^text/|json|xml|yaml|javascript")
_BINARY = re.compile(r"^(image|audio|video|font)/|^application/(pdf|zip|gzip)$")


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    content: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        """aiohttp's headers cannot be pickled, and reading needs only this one."""
        return Response, (self.status, {"Content-Type": self.headers.get("Content-Type", "")}, self.content)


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
    searched = jsontext.encode(value).decode() if "\\u" in text else text
    return redactor.json(value) if redactor.suspects(searched) else value
