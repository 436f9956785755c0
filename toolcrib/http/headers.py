"""The rules for header names and values, whether they come from a definition or from arguments."""

import re
from functools import lru_cache

import webencodings

from toolcrib.messages import Text
from toolcrib.validation import Unacceptable

# These describe one connection, so the HTTP client sets them. Copies pasted from a browser would be wrong.
CONNECTION_HEADERS = frozenset({"accept-encoding", "connection", "content-length", "transfer-encoding"})
GENERATED = re.compile(r"\{\{\s*(uuid|timestamp)\s*\}\}")

_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")  # RFC 9110, 5.6.2
_CHARSET = re.compile(r"""(?i)charset\s*=\s*["']?([a-z0-9_.:-]+)""", re.ASCII)
# These are no real charsets: they blank or remap text, and cannot write it.
_ONLY_FOR_BROWSERS = ("replacement", "x-user-defined")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


@lru_cache(maxsize=256)
def parse_content_type(value: str) -> tuple[str, webencodings.Encoding]:
    """The media type, and the declared charset as browsers read it or else UTF-8."""
    charset = _CHARSET.search(value)
    encoding = charset and webencodings.lookup(charset[1])
    is_usable = encoding and encoding.name not in _ONLY_FOR_BROWSERS
    return value.partition(";")[0].strip().lower(), encoding if is_usable else webencodings.UTF8


def check_header_name(name: str, *keys: str) -> None:
    if not _NAME.fullmatch(name):
        raise Unacceptable(Text("A header name has only letters, digits and hyphens: no spaces or colons."), *keys)


def check_header_value(value: str, *keys: str) -> None:
    if _CONTROL.search(value):
        raise Unacceptable(Text("Must not contain line breaks or control characters."), *keys)
