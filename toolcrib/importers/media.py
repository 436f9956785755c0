"""The media types of request bodies, and the schema of a file."""

import re

from toolcrib.http.headers import parse_content_type

JSON, FORM, MULTIPART = "application/json", "application/x-www-form-urlencoded", "multipart/form-data"
FILE = {"type": "string", "format": "binary"}

_JSON = re.compile(r"(text|application)/(.*\+|x-amz-)?json(-[\d.]+)?|(\*|application)/\*|")


def allows_json(content_type: str) -> bool:
    """Whether it is a type of one JSON document, or leaves the type open."""
    return bool(_JSON.fullmatch(parse_content_type(content_type)[0]))
