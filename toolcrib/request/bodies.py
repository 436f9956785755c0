"""Writing a request's body in the encoding that its Content-Type names."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

from urllib3 import encode_multipart_formdata

from toolcrib import jsontext
from toolcrib.arguments.parameters import Parameter
from toolcrib.http.headers import parse_content_type
from toolcrib.request import styles


def encode_body(
    body: Any, content_type: str, declared: Mapping[str, Parameter], boundary: Callable[[], str]
) -> tuple[bytes, str]:
    """Return the bytes, and the Content-Type to send with them."""
    media_type, encoding = parse_content_type(content_type)
    charset = encoding.codec_info.name

    def fields(spell: Callable[[str], str]) -> list[tuple[str, str]]:
        members = ((declared.get(key) or Parameter(key, "body"), value) for key, value in body.items())
        return [pair for parameter, value in members for pair in styles.pairs(parameter, value, spell)]

    if isinstance(body, dict) and media_type == "multipart/form-data":
        return encode_multipart_formdata(fields(str), boundary())
    if isinstance(body, dict) and media_type == "application/x-www-form-urlencoded":
        escape = partial(quote, safe="*", encoding=charset)
        return "&".join(f"{escape(key)}={text}" for key, text in fields(escape)).encode(), content_type
    text = body if isinstance(body, str) and "json" not in media_type else jsontext.dumps(body)
    return text.encode(charset), content_type
