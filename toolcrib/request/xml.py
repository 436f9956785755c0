"""Writing a value as XML, as OpenAPI's `xml` keyword describes it."""

import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from toolcrib.messages import Text, excerpt
from toolcrib.request.styles import scalar
from toolcrib.schema.keywords import DEFS
from toolcrib.schema.resolved import Shape
from toolcrib.validation import Unacceptable

# ElementTree writes whatever it is given, so names and text are checked here (XML 1.0, 2.2 and 2.3).
_FIRST = (
    "A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f\u2c00-\u2fef"
    "\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
_WORD = f"[{_FIRST}][{_FIRST}0-9.\xb7\u0300-\u036f\u203f\u2040-]*"
# Compiled on first use, which spares every process that writes no XML some milliseconds.
_NAME = f"(?:({_WORD}):)?{_WORD}"
_UNFIT_FOR_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_INSTANCE = "http://www.w3.org/2001/XMLSchema-instance"
# ElementTree writes an element without a tag as its text alone.
_TEXT_ONLY: Any = None
_NODE_TYPES = ("element", "attribute", "text", "cdata", "none")

Keys = tuple[str, ...]
# For each prefix in force, its namespace. The default namespace is under "".
Scope = Mapping[str, str]


def write_xml(value: Any, shape: Shape, charset: str, name: str = "") -> str:
    """`name` is for a root whose schema has none. Raises Unacceptable with the keys of the value at fault."""
    document, shape = Element(""), shape.for_value(value)
    name = name or shape.get("$ref", "").removeprefix(DEFS)
    _add(document, value, shape, {"name": name, "wrapped": True} | shape.xml, {"xml": ""}, ())
    if len(document) != 1 or document.attrib or document[0].tag is _TEXT_ONLY:
        raise Unacceptable(Text("An XML body must have exactly one root element."))
    # A parser would read a bare carriage return as a line feed.
    text = tostring(document[0], encoding="unicode").replace("\r", "&#13;")
    return f'<?xml version="1.0" encoding="{charset}"?>\n{text}'


def _add(parent: Element, value: Any, shape: Shape, xml: dict[str, Any], scope: Scope, keys: Keys) -> None:
    node_type = _node_type(value, xml, keys)
    if node_type == "element":
        name, declared = _name(xml, keys)
        parent, scope = SubElement(parent, name), _with_declared_prefixes(scope, value, shape)
        scope = _declare(parent, name, declared, scope, keys)
        if value is None:
            _add(parent, True, shape, {"name": "xsi:nil", "namespace": _INSTANCE, "attribute": True}, scope, keys)
    if value is None:
        return
    if node_type == "attribute":
        name, declared = _name(xml, keys)
        if declared is not None and ":" not in name:
            # An attribute without a prefix is in no namespace.
            name = f"ns{len(parent.attrib)}:{name}"
        if ":" in name and not name.startswith("xmlns:"):
            _declare(parent, name, declared, scope, keys)
        _set(parent, name, _text(value, keys), keys)
    elif node_type in ("text", "cdata") or not isinstance(value, dict | list):
        if text := _text(value, keys):
            SubElement(parent, _TEXT_ONLY).text = text
    elif isinstance(value, dict):
        _add_members(parent, value, shape, scope, keys)
    else:
        # Items without a name of their own take their wrapper's, or else the property's.
        inherited = {key: xml[key] for key in ("name", "prefix", "namespace") if key in xml}
        if node_type == "none" and keys and not keys[-1].isdigit():
            inherited["name"] = keys[-1]
        for index, (item, each) in enumerate(shape.with_shapes(value)):
            own = (each := each.for_value(item)).xml
            naming = {} if "name" in own else inherited
            _add(parent, item, each, naming | {"wrapped": True} | own, scope, (*keys, str(index)))


def _add_members(parent: Element, value: dict[str, Any], shape: Shape, scope: Scope, keys: Keys) -> None:
    for key, member in shape.properties.items():
        if key in value:
            member = member.for_value(value[key])
            _add(parent, value[key], member, {"name": key} | member.xml, scope, (*keys, key))
    if undeclared := [key for key in value if key not in shape.properties]:
        taken = {member.xml.get("name", key).rpartition(":")[2] for key, member in shape.properties.items()}
        for key in undeclared:
            if key.rpartition(":")[2] in taken:
                raise Unacceptable(Text("Given twice."), *keys, key)
            member = shape.others.for_value(value[key])
            _add(parent, value[key], member, member.xml | {"name": key}, scope, (*keys, key))


def _node_type(value: Any, xml: dict[str, Any], keys: Keys) -> str:
    unwrapped = isinstance(value, list) and not xml.get("wrapped")
    node_type: str = xml.get("nodeType", "attribute" if xml.get("attribute") else "none" if unwrapped else "element")
    if node_type not in _NODE_TYPES:
        raise Unacceptable(Text("xml.nodeType must be one of: %(choices)s.", choices=", ".join(_NODE_TYPES)), *keys)
    return node_type


def _name(xml: dict[str, Any], keys: Keys) -> tuple[str, str | None]:
    """The name with its prefix, and the namespace if the schema gives one."""
    name = _prefixed(xml)
    if not xml.get("name") and not keys:
        raise Unacceptable(Text('The XML body has no root name. Add "xml": {"name": ...} to the tool\'s request_body.'))
    if not re.fullmatch(_NAME, name):
        raise Unacceptable(Text('"%(name)s" cannot be a name in XML.', name=excerpt(name, 100)), *keys)
    return name, xml.get("namespace")


def _prefixed(xml: dict[str, Any]) -> str:
    name: str = xml.get("name", "")
    return f"{xml['prefix']}:{name}" if xml.get("prefix") and ":" not in name else name


def _with_declared_prefixes(scope: Scope, value: Any, shape: Shape) -> Scope:
    """A schema can also declare a prefix as XML itself does, with an attribute named `xmlns:PREFIX`."""
    if not isinstance(value, dict):
        return scope
    names = {_prefixed({"name": key} | member.xml): key for key, member in shape.properties.items() if key in value}
    own = {name[6:]: value[key] for name, key in names.items() if name.startswith("xmlns:")}
    return {**scope, **own} if own else scope


def _declare(element: Element, name: str, namespace: str | None, scope: Scope, keys: Keys) -> Scope:
    """Make sure that the name's prefix is in force at this element."""
    prefix = name.rpartition(":")[0]
    attribute = f"xmlns:{prefix}" if prefix else "xmlns"
    if namespace is None and prefix and prefix not in scope and attribute not in element.attrib:
        raise Unacceptable(Text('The XML prefix "%(prefix)s" has no namespace.', prefix=excerpt(prefix, 100)), *keys)
    if namespace is None or namespace == scope.get(prefix, "") or prefix == "xml":
        return scope
    _set(element, attribute, _text(namespace, keys), keys)
    return {**scope, prefix: namespace}


def _set(element: Element, attribute: str, text: str, keys: Keys) -> None:
    if element.attrib.setdefault(attribute, text) != text:
        raise Unacceptable(Text("Given twice."), *keys)


def _text(value: Any, keys: Keys) -> str:
    """A list is written as XML Schema's lists are, with spaces between the items."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise Unacceptable(Text("An XML attribute or text cannot hold an object."), *keys)
    text = " ".join(map(scalar, items))
    if unfit := _UNFIT_FOR_TEXT.search(text):
        raise Unacceptable(Text("XML cannot hold the character U+%(code)04X.", code=ord(unfit[0])), *keys)
    return text
