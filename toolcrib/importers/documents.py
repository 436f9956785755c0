"""Turning the bytes of a file into text, and JSON or YAML text into values."""

import re
from typing import Any

import webencodings

from toolcrib import jsontext
from toolcrib.errors import invalid
from toolcrib.importers.repeats import Repeats
from toolcrib.importers.yamltext import MAX_DEPTH, YamlReader
from toolcrib.messages import Text

_JSON = re.compile(r"\s*+(?:[{\[]|//|/\*)")


def decode(content: bytes) -> str:
    try:
        return str(webencodings.decode(content, "utf-8", errors="strict")[0])
    except UnicodeDecodeError:
        raise invalid("invalid_config", "", Text("The text is not UTF-8. Save it as UTF-8.")) from None


def looks_like_json(text: str) -> bool:
    return bool(_JSON.match(text))


class Parser:
    """Parses the files of one description. Without `repeats` to note it in, a repeated key is refused."""

    def __init__(self, repeats: Repeats | None = None) -> None:
        self._repeats, self._yaml = repeats, YamlReader(repeats)

    def parse(self, text: str) -> Any:
        if looks_like_json(text):
            make_object = self._repeats.make_object if self._repeats else None
            document = jsontext.read_document(text.encode(), "invalid_config", make_object=make_object)
        else:
            document = self._yaml.read(text)
        if jsontext.deeper_than(document, MAX_DEPTH):
            raise invalid("invalid_config", "", jsontext.too_deep(MAX_DEPTH))
        return document
