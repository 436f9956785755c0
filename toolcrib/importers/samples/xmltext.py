"""XML and SOAP samples. The body stays one text, so namespaces, order and mixed content are sent as they were."""

import re
from typing import Any
from xml.parsers.expat import ExpatError

import xmltodict

from toolcrib.importers.drafts import Draft
from toolcrib.importers.samples.values import (
    MAX_EXAMPLE_LENGTH,
    VARIABLE,
    holds_credential,
    is_stand_in,
    template,
)
from toolcrib.messages import Text, excerpt
from toolcrib.schema.normalize import Schema
from toolcrib.secrets.detect import is_credential

MAX_XML_LENGTH = 1024 * 1024


def xml_schema(text: str, draft: Draft) -> Schema | None:
    """A text argument that shows a model the sample without its credentials. None unless the text is XML."""
    if len(text) > MAX_XML_LENGTH or not text.lstrip().startswith("<"):
        return None
    try:
        values = _named_values(text)
    except (ExpatError, ValueError):
        return None
    visible = excerpt(text, MAX_EXAMPLE_LENGTH)
    secrets = {value for name, value in values if _is_secret(name, value)}
    draft.secrets += secrets
    for name in dict.fromkeys(name for name, value in values if value in secrets and name in visible):
        draft.warn(Text('The credential "%(name)s" was taken out of the XML. A caller must fill it in.', name=name))
        visible = _without(name, visible)
    if VARIABLE.search(visible):
        return {"type": "string", "description": template(visible)}
    if len(text) > MAX_EXAMPLE_LENGTH:
        return {"type": "string", "description": "XML that starts like this: " + visible}
    return {"type": "string", "examples": [text]}


def _is_secret(name: str, value: str) -> bool:
    # SoapUI writes a question mark for each value.
    return (is_credential(name, value) or holds_credential(value)) and not (is_stand_in(value) or value == "?")


def _named_values(text: str) -> list[tuple[str, str]]:
    """Each element's text and attribute's value, with its name. The parser refuses declared entities."""
    found = []

    def collect(path: list[Any], key: str, value: Any) -> None:
        if isinstance(value, str):
            found.append(((path[-1][0] if key == "#text" else key).lstrip("@").rpartition(":")[2], value))

    xmltodict.parse(text.strip(), postprocessor=collect)
    return found


def _without(name: str, text: str) -> str:
    """Put a variable in place of each element's text and attribute's value of this name, however it is escaped."""
    content = rf"(<(?:[\w.-]+:)?{re.escape(name)}(?:\s[^<>]*+)?(?<!/)>)(?:<!\[CDATA\[.*?(?:\]\]>|\Z)|[^<])*+"
    attribute = rf"""([\s:]{re.escape(name)}\s*=\s*(["']))(?:(?!\2).)*+"""
    for pattern in (content, attribute):
        text = re.sub(pattern, lambda match: match[1] + "{{" + name + "}}", text, flags=re.DOTALL)
    return text
