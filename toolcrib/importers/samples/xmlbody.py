"""XML and SOAP samples.

The body is one text argument, so that namespaces, order and mixed content are sent as they were. A model must not write
a credential, though, so a sample that holds one becomes a schema, in which the credential is fixed and masked.
"""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError, canonicalize
from xml.parsers.expat import ExpatError

import xmltodict

from toolcrib import jsontext
from toolcrib.importers.drafts import MAX_NESTING, Draft, Unusable, object_schema
from toolcrib.importers.samples.values import (
    MAX_EXAMPLE_LENGTH,
    VARIABLE,
    holds_credential,
    is_stand_in,
    is_unknown,
    sent_unasked,
    shown,
    template,
    types_of_text,
)
from toolcrib.messages import Text, excerpt
from toolcrib.names import Namer
from toolcrib.schema.keywords import Schema
from toolcrib.schema.resolved import ABSENT
from toolcrib.secrets.detect import is_credential

MAX_XML_LENGTH = 1024 * 1024
# xmltodict's key for the text beside attributes. The keys of those start with "@".
_TEXT = "#text"


def xml_schema(text: str, draft: Draft) -> Schema | None:
    """None unless the text is XML within the limits. The parser refuses a document that declares entities."""
    try:
        document = xmltodict.parse(text.strip()) if len(text) <= MAX_XML_LENGTH else None
    except (ExpatError, ValueError):
        return None
    if not document or jsontext.deeper_than(document, MAX_NESTING):
        return None
    if secrets := list(_secrets(document, "")):
        draft.secrets += secrets
        if not _is_plain(text, document):
            raise Unusable(Text("Its XML holds a credential, and mixed content or an order that a tool cannot keep."))
        [(name, root)] = document.items()
        schema = _object(root if isinstance(root, dict) else {_TEXT: root}, name, "request_body", False, draft)
        return object_schema(schema["properties"], schema.get("required", [])) | {"xml": {"name": name}}
    if VARIABLE.search(text):
        return {"type": "string", "description": template(excerpt(text, MAX_EXAMPLE_LENGTH))}
    if len(text) > MAX_EXAMPLE_LENGTH:
        return {"type": "string", "description": "XML that starts like this: " + text[:MAX_EXAMPLE_LENGTH]}
    return {"type": "string", "examples": [text]}


def _members(element: dict[str, Any], name: str) -> Iterator[tuple[str, str, Any]]:
    """Each attribute, text and child, with its key and with its name, which has no prefix."""
    for key, value in element.items():
        for each in value if isinstance(value, list) else [value]:
            yield key, name if key == _TEXT else key.lstrip("@").rpartition(":")[2], each or ""


def _secrets(element: dict[str, Any], name: str) -> Iterator[str]:
    for key, inner, value in _members(element, name):
        if isinstance(value, dict):
            yield from _secrets(value, inner)
        elif _is_secret(key, inner, value):
            yield value


def _is_secret(key: str, name: str, value: str) -> bool:
    # SoapUI writes a question mark for each value.
    if value in ("", "?") or is_stand_in(value) or key.startswith("@xmlns"):
        return False
    return is_credential(name, value) or holds_credential(value)


def _is_plain(text: str, document: dict[str, Any]) -> bool:
    """Whether nothing was lost in reading the XML as nested objects."""
    try:
        return canonicalize(text.strip(), strip_text=True) == canonicalize(xmltodict.unparse(document), strip_text=True)
    except ParseError:
        return False


def _object(element: dict[str, Any], name: str, path: str, is_fixed: bool, draft: Draft) -> Schema:
    """`path` is the place in the definition. All of a SOAP header is fixed, and so are a credential's attributes."""
    is_fixed = is_fixed or name == "Header" or _is_secret(_TEXT, name, element.get(_TEXT, ""))
    properties: dict[str, Schema] = {}
    namer = Namer()
    for key, inner, value in _members(element, name):
        argument = namer.unique(inner, properties)
        place = f"{path}.properties.{argument}"
        if isinstance(value, dict):
            member = _object(value, inner, place, is_fixed, draft)
        elif _is_secret(key, inner, value):
            member = {"type": "string", "const": value}
            draft.fields.setdefault("secrets", {})[f"{place}.const"] = True
        elif is_unknown(value):
            member = {"type": types_of_text([value])} | shown(value, ABSENT)
        elif is_fixed or key.startswith("@xmlns"):
            member = {"type": "string", "const": value}
        else:
            member = {"type": types_of_text([value])} | ({"examples": [value]} if value else {"default": ""})
        node_type = "text" if key == _TEXT else "attribute" if key.startswith("@") else "element"
        properties[argument] = member | {"xml": {"name": key.lstrip("@#"), "nodeType": node_type}}
    required = [key for key, member in properties.items() if not member.keys() & {"const", "default"}]
    example = {key: properties[key]["examples"][0] for key in required if "examples" in properties[key]}
    return object_schema(properties, required) | ({"examples": [example]} if example else sent_unasked(properties))
