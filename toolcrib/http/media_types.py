"""Telling from a Content-Type how a body is written."""

import re
from functools import lru_cache
from typing import Literal

from toolcrib.http.headers import parse_content_type

BodyFormat = Literal["form", "multipart", "xml", "ndjson", "merge_patch", "json", "other"]

_FORMATS: dict[BodyFormat, str] = {
    "form": r"^application/x-www-form-urlencoded$",
    "multipart": r"^multipart/form-data$",
    "xml": r"[/+]xml$",
    "ndjson": r"([nl]d-?json|jsonl|json-?lines)$",
    "merge_patch": r"merge-patch\+json$",
    "json": r"json",
}


@lru_cache(maxsize=256)
def body_format(content_type: str) -> BodyFormat:
    media_type = parse_content_type(content_type)[0]
    return next((name for name, pattern in _FORMATS.items() if re.search(pattern, media_type)), "other")
