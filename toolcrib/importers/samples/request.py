"""A sample request, as cURL and Postman give one."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote_plus

from toolcrib import jsontext
from toolcrib.importers.samples.values import VARIABLE

# Matches a JSON string, which is kept, or a comment or variable outside quotes, which is replaced.
_NOT_JSON = re.compile(rf'(?s)("(?:[^"\\]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)|{VARIABLE.pattern}')


@dataclass
class Field:
    key: str
    # None for a query key that has no equals sign.
    value: str | None
    description: str = ""
    # It was written as a variable whose name or type says that it is a secret.
    secret: bool = False


@dataclass
class Sample:
    method: str
    server: str
    # With `{name}` for each parameter, whose sample is in `path_fields`.
    path: str
    path_fields: list[Field] = field(default_factory=list)
    query: list[Field] = field(default_factory=list)
    headers: list[Field] = field(default_factory=list)
    # The body is a form, or else text.
    form: list[Field] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    text: str = ""
    # The body's type, unless a header says otherwise.
    content_type: str = ""
    # In the format of a definition, but perhaps with stand-ins for its secrets.
    auth: dict[str, Any] | None = None


def read_pairs(text: str) -> list[Field]:
    pairs = (pair.partition("=") for pair in text.split("&") if pair)
    return [Field(unquote_plus(key), unquote_plus(value) if equals else None) for key, equals, value in pairs]


def read_json(text: str) -> Any:
    """A JSON object or list as people type one, with comments and variables. None for any other text."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    try:
        return jsontext.loads(_NOT_JSON.sub(lambda match: match[1] or ("null" if match[2] else ""), text))
    except ValueError:
        return None
