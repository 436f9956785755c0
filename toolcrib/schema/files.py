"""File arguments: what a caller may give for `"format": "binary"`, and how models are told so."""

import base64
import re
from typing import Any, Self

from toolcrib import jsontext
from toolcrib.messages import Text
from toolcrib.validation import Unacceptable, unknown_key

# In base64, this much fits with room to spare in the 8 MiB that a call's arguments may take.
MAX_FILE_BYTES = 5 * 1024 * 1024

FILE_OBJECT: dict[str, Any] = {
    "type": "object",
    "properties": {
        "filename": {"type": "string"},
        "content": {"type": "string", "description": "The file's bytes in base64."},
        "text": {"type": "string", "description": "The file's text, in place of content."},
        "content_type": {"type": "string"},
    },
    "additionalProperties": False,
}
HOW_TO_GIVE = (
    'A file of up to %(limit)s bytes: {"filename": ..., "text": ...} for text, {"filename": ..., "content": BASE64} '
    "for other data, or just the base64. Never a path or a URL."
)

_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+( *;[ -~]*)?", re.ASCII)
# A backslash would escape the quote that ends the name in a part's header.
_UNFIT_FOR_NAME = re.compile(r"[\x00-\x1f\x7f\\]")
_LONGEST_LABEL = 255
# Paths such as /tmp/abc and docs/report1 are valid base64 too. Real data that looks so can be given as `content`.
_PATH = re.compile(r"(/[A-Za-z][a-z]+|[a-z]{3,})/[A-Za-z0-9/]*")


class File(str):
    """A file that has been checked. As text it is its base64, which is what goes wherever bytes cannot."""

    content: bytes
    # Set if the file was given as text, which can still be encoded in another charset.
    text: str | None
    filename: str
    content_type: str

    @classmethod
    def read(cls, given: Any, limit: int) -> Self:
        """Raises Unacceptable."""
        members = _members(given)
        text = members.get("text")
        content = _decoded(members["content"]) if text is None else text.encode()
        if len(content) > limit:
            raise Unacceptable(Text("The file may be at most %(limit)s bytes.", limit=format(limit, ",")))
        file = cls(base64.b64encode(content).decode())
        file.content, file.text = content, text
        file.filename, file.content_type = members.get("filename", ""), members.get("content_type", "")
        if len(file.filename) > _LONGEST_LABEL:
            raise Unacceptable(Text("The length must be at most %(limit)s.", limit=_LONGEST_LABEL), "filename")
        if _UNFIT_FOR_NAME.search(file.filename):
            raise Unacceptable(Text("Must not contain backslashes, line breaks or control characters."), "filename")
        if file.content_type and not is_media_type(file.content_type):
            raise Unacceptable(Text("Must be one media type, such as image/png."), "content_type")
        return file


def with_plain_base64(value: Any) -> Any:
    """A copy for the validator, which takes no subclass of `str`."""
    if isinstance(value, dict):
        return {name: with_plain_base64(member) for name, member in value.items()}
    if isinstance(value, list):
        return list(map(with_plain_base64, value))
    return str(value) if isinstance(value, File) else value


def is_media_type(text: Any) -> bool:
    """Whether it names one type, as opposed to `image/*` or a list, and can stand in a header."""
    return isinstance(text, str) and len(text) <= _LONGEST_LABEL and bool(_MEDIA_TYPE.fullmatch(text))


def looks_like_file(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() <= FILE_OBJECT["properties"].keys() and bool(value)


def _members(given: Any) -> dict[str, str]:
    if isinstance(given, str):
        if len(given) <= _LONGEST_LABEL and _PATH.fullmatch(given):
            raise _not_base64()
        # Models often write an object as JSON text. Base64 never starts with a brace.
        try:
            given = jsontext.loads(given) if given.startswith("{") else {"content": given}
        except ValueError:
            raise _not_a_file() from None
    if not isinstance(given, dict):
        raise _not_a_file()
    members = {name: value for name, value in given.items() if value is not None}
    if ("content" in members) == ("text" in members):
        raise _not_a_file()
    for name, value in members.items():
        if name not in FILE_OBJECT["properties"]:
            raise Unacceptable(unknown_key(name, FILE_OBJECT["properties"]), name)
        if not isinstance(value, str):
            raise Unacceptable(Text("Must be text."), name)
    return members


def _decoded(text: str) -> bytes:
    """Padding is required and spaces are not skipped, so that few paths or sentences pass for base64."""
    try:
        return base64.b64decode(text.replace("\r", "").replace("\n", ""), validate=True)
    except ValueError:
        raise _not_base64() from None


def _not_base64() -> Unacceptable:
    message = Text('Not valid base64. Give plain text as {"filename": ..., "text": ...}. No path or URL is read.')
    return Unacceptable(message)


def _not_a_file() -> Unacceptable:
    return Unacceptable(Text('Give a file as base64, or as an object with "filename" and either "content" or "text".'))
