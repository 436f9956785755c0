"""A sample request, as cURL and Postman give one."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote_plus

from toolcrib import jsontext
from toolcrib.errors import Refusal
from toolcrib.importers.samples.values import UNQUOTED, VARIABLE

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_COMMENT_OR_VARIABLE = re.compile(
    rf"(?s)(?P<string>{_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)|(?P<variable>{VARIABLE.pattern})"
)
_LAST_COMMA = re.compile(rf"(?s)({_STRING})|,(?=\s*+[\]}}])")
_LINE_BREAKS = str.maketrans({"\n": r"\n", "\r": r"\r", "\t": r"\t"})
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass
class Field:
    key: str
    # None for a query key that has no equals sign, a file, and a JSON member that is not text.
    value: str | None
    description: str = ""
    # It was written as a variable whose name or type says that it is a secret.
    secret: bool = False
    # Its value is the same in every call, as that of a defined variable is.
    fixed: bool = False
    # It is switched off.
    optional: bool = False
    # For a part of a multipart body.
    is_file: bool = False
    content_type: str = ""

    @property
    def is_text(self) -> bool:
        """False if its percent escapes were bytes of another encoding than the one that they were read in."""
        return not _UNDECODED.search(self.key + (self.value or ""))


@dataclass
class Sample:
    method: str
    server: str
    # With `{name}` for each parameter, whose sample is in `path_fields`.
    path: str
    path_fields: list[Field] = field(default_factory=list)
    query: list[Field] = field(default_factory=list)
    headers: list[Field] = field(default_factory=list)
    # The body is a form, a file, or else text.
    form: list[Field] = field(default_factory=list)
    is_file: bool = False
    text: str = ""
    # By key, the members of a JSON text that are known to be fixed or secret.
    members: dict[str, Field] = field(default_factory=dict)
    # The type that the client gives the body if no header does.
    content_type: str = ""
    # In the format of a definition, but perhaps with stand-ins for its secrets.
    auth: dict[str, Any] | None = None


def read_pairs(text: str, charset: str = "utf-8") -> list[Field]:
    def decoded(escaped: str) -> str:
        return unquote_plus(escaped, charset, "surrogateescape" if charset == "utf-8" else "replace")

    pairs = (pair.partition("=") for pair in text.split("&") if pair)
    return [Field(decoded(key), decoded(value) if equals else None) for key, equals, value in pairs]


def read_json(text: str) -> Any:
    """Parse JSON as people type it: with comments, variables, last commas and line breaks in strings.

    Raises a Refusal that names the cause.
    """

    def standard(match: re.Match[str]) -> str:
        if match["variable"]:
            return jsontext.dumps(UNQUOTED + match["variable"])
        return match["string"].translate(_LINE_BREAKS) if match["string"] else "\n" * match[0].count("\n")

    text = _LAST_COMMA.sub(lambda match: match[1] or " ", _COMMENT_OR_VARIABLE.sub(standard, text))
    return jsontext.read_document(text.encode(errors="surrogatepass"), "invalid_config")


def json_or_none(text: str) -> Any:
    try:
        return read_json(text)
    except Refusal:
        return None
