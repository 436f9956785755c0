"""Recognising a description's format, and handing it to that format's reader."""

import re
from typing import Any

import webencodings

from toolcrib import jsontext
from toolcrib.errors import invalid
from toolcrib.importers import yamltext
from toolcrib.importers.coerce import as_dict, as_string, dicts_in, storable
from toolcrib.importers.curl.commands import read_curl
from toolcrib.importers.drafts import Source
from toolcrib.importers.native import read_native
from toolcrib.importers.openapi.operations import read_openapi
from toolcrib.importers.postman.collection import read_postman
from toolcrib.messages import Text

# An indented line does not count, as that is how a YAML description quotes a command.
_CURL = re.compile(r"(?im)(?:\A\s*+|^)(?:[$>%] +)?curl(?:\.exe)?\s")
_JSON = re.compile(r"\s*+(?:[{\[]|//|/\*)")
_FENCE = re.compile(r"\A\s*+```\w*|```\s*+\Z")


def read_drafts(content: bytes) -> Source:
    try:
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise invalid("invalid_config", "", Text("The text is not UTF-8. Save it as UTF-8.")) from None
    if not text.strip():
        raise invalid("invalid_config", "", Text("The description is empty."))
    if text.lstrip().startswith("```"):
        text = _FENCE.sub("", text)
    if _JSON.match(text):
        document = jsontext.read_document(text.encode(), "invalid_config")
    elif _CURL.search(text):
        return read_curl(text)
    else:
        document = yamltext.read_yaml(text)
    if jsontext.deeper_than(document, yamltext.MAX_DEPTH):
        raise invalid("invalid_config", "", jsontext.too_deep(yamltext.MAX_DEPTH))
    return _read_document(document)


def _read_document(document: Any) -> Source:
    root = as_dict(document)
    for key, supported in (("openapi", r"3(\.[012](\D.*)?)?"), ("swagger", r"2(\.0.*)?")):
        if key in root:
            version = as_string(root[key]).strip()
            if not re.fullmatch(supported, version):
                message = Text('Version "%(version)s" is not supported.', version=storable(version[:20]))
                raise invalid("invalid_config", key, message)
            return read_openapi(root)
    # Postman's own API wraps a collection.
    if isinstance((collection := as_dict(root.get("collection")) or root).get("item"), list):
        return read_postman(collection)
    listed = root.get("tools", [root] if root else document)
    if listed == [] or any(each.keys() & {"url", "method"} for each in dicts_in(listed)):
        return read_native(listed)
    message = Text("Expected OpenAPI 3.0 to 3.2, Swagger 2.0, Postman 2.0 or 2.1, a cURL command or tool definitions.")
    raise invalid("invalid_config", "", message)
