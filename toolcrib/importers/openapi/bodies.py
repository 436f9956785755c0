"""An OpenAPI operation's request body, as the `request_body` and Content-Type of a tool."""

import re
from typing import Any

from toolcrib.importers.coerce import as_dict, as_flag, as_string, paragraphs
from toolcrib.importers.drafts import Draft, Unusable
from toolcrib.importers.media import FILE, JSON, MULTIPART, allows_json
from toolcrib.importers.messages import left_out, text_body
from toolcrib.importers.openapi.body_types import Offer, best_offer, types_in
from toolcrib.importers.openapi.merging import convert_body
from toolcrib.importers.openapi.parameters import style_of
from toolcrib.importers.openapi.references import name_in
from toolcrib.importers.openapi.repair import is_file, with_examples
from toolcrib.importers.openapi.schemas import Notes, Schemas
from toolcrib.importers.samples.values import schema_of_value
from toolcrib.messages import Text, excerpt
from toolcrib.schema.keywords import UNIONS, Schema

_DESCRIBES_VALUE = {"type", "$ref", "allOf", "anyOf", "enum", "items"}
# RFC 6902. Descriptions often give a JSON Patch no schema, or the one that they have for a merge patch.
_JSON_PATCH = {
    "type": "array",
    "items": {
        "type": "object",
        "properties": {
            "op": {"type": "string", "enum": ["add", "remove", "replace", "move", "copy", "test"]},
            "path": {"type": "string", "description": "A JSON Pointer, such as /address/city."},
            "from": {"type": "string"},
            "value": {},
        },
        "required": ["op", "path"],
    },
}


def add_body(draft: Draft, body: dict[str, Any], schemas: Schemas) -> None:
    content, method, references = as_dict(body.get("content")), draft.fields["method"], schemas.references
    if not content or method == "HEAD":
        return
    references.count_copy(list(content), body.get("description"))
    offers = [Offer(name, references.follow_or_empty(media), references) for name, media in content.items()]
    offer, required = best_offer(offers, method), as_flag(body.get("required"))
    # API clients export the body type that was last selected, even for a request without a body.
    if method in ("GET", "DELETE") and offer.is_empty and (method == "GET" or not required):
        return
    schemas, notes = schemas.for_body(offer.kind), Notes()
    root, media_type = _read_offer(offer, offers, schemas, notes, draft)
    if description := paragraphs(body.get("description"), root.pop("description", "")):
        root["description"] = description
    if required is False or (method == "GET" and not required):
        root.setdefault("required", False)
    elif required and offer.kind == "json" and _takes_empty_object(root, offer):
        root["default"] = {}
    if offer.kind != "multipart" and any(each.kind == "multipart" and each.has_files for each in offers):
        draft.warn(Text("It can also upload files as multipart/form-data, which this tool does not send."))
    draft.fields["request_body"] = schemas.bundle(root, notes, draft)
    if media_type and "*" not in media_type and media_type != JSON:
        draft.fields.setdefault("headers", {})["Content-Type"] = media_type


def _takes_empty_object(root: Schema, offer: Offer) -> bool:
    """Whether the body is an object that names no arguments. Without a default, a call could leave it out."""
    is_object = offer.shape in ("any", "dictionary", "object") and root.get("type", "object") == "object"
    rules = ("required", "minProperties", "enum", "const", "not", *UNIONS)
    has_rules = any(map(root.get, (*rules, "properties", "allOf")))
    return is_object and not has_rules and ("$ref" not in root or not any(p.get(k) for p in offer.parts for k in rules))


def _read_offer(offer: Offer, offers: list[Offer], schemas: Schemas, notes: Notes, draft: Draft) -> tuple[Schema, str]:
    """The body's schema, and its Content-Type."""
    match offer.kind:
        case "file":
            return _raw_file(offer, [each.media_type for each in offers if each.kind == "file"])
        case "text":
            draft.warn(text_body(offer.media_type))
            return _text(offer, schemas), offer.media_type.replace("text/*", "text/plain")
        case "ndjson":
            return _lines(offer, schemas, notes), offer.media_type
        case "xml":
            return _xml(offer, schemas, notes, draft), offer.media_type
        case "form" | "multipart":
            media_type = MULTIPART if offer.kind == "multipart" else offer.media_type
            return _form(offer, schemas, notes, draft), media_type
        case "json":
            if offer.is_json_patch and draft.fields["method"] == "PATCH" and offer.misdescribes_patch:
                return dict(_JSON_PATCH), offer.media_type
            return _value(offer, schemas, notes), offer.media_type
    raise Unusable(Text("A tool cannot write a body of type %(type)s.", type=excerpt(offer.media_type, 100)))


def _value(offer: Offer, schemas: Schemas, notes: Notes) -> Schema:
    if not offer.schema and isinstance(example := offer.example, dict | list):
        return schema_of_value(example)
    root = convert_body(offer.schema, schemas, notes)
    if offer.shape == "dictionary":
        root = with_examples(root, [offer.example])
    return root if root.keys() & _DESCRIBES_VALUE else root | {"type": "object"}


def _raw_file(offer: Offer, media_types: list[str]) -> tuple[Schema, str]:
    """With a choice of types, the tool has none of its own, as that would mislabel files of the others."""
    root = FILE | {"description": paragraphs(*(part.get("description") for part in offer.parts))}
    # JSON is also what generators write when they know no better.
    media_types = [each for each in media_types if each != JSON]
    if len(media_types) == 1 and "*" not in media_types[0]:
        return root, media_types[0]
    return _of_types(root, media_types), ""


def _of_types(schema: Schema, media_types: list[str]) -> Schema:
    """Give a file its type, or tell the model which types it may have."""
    if len(media_types) == 1 and "*" not in media_types[0]:
        return schema | {"contentMediaType": media_types[0]}
    if not media_types or "*/*" in media_types:
        return schema
    note = f"Accepted types: {excerpt(', '.join(media_types), 500)}"
    return schema | {"description": paragraphs(schema.get("description"), note)}


def _text(offer: Offer, schemas: Schemas) -> Schema:
    """One text argument. A schema that is not for text is still shown, as the model must know what to write."""
    root: Schema = {"type": "string", "description": paragraphs(*(part.get("description") for part in offer.parts))}
    if offer.shape in ("object", "array"):
        notes = Notes()
        outline = schemas.outline(convert_body(offer.schema, schemas, notes), notes)
        root["description"] = paragraphs(root["description"], f"{offer.media_type} text that fits: {outline}")
    examples = [offer.example, *(part.get("example") for part in offer.parts)]
    schemas.references.count_copy(examples)
    return with_examples(root, [each for each in examples if isinstance(each, str)])


def _lines(offer: Offer, schemas: Schemas, notes: Notes) -> Schema:
    """NDJSON is given as text, or as a list. Descriptions give the schema of that list, or of one line."""
    line = offer.media.get("itemSchema") or (offer.schema if offer.shape in ("object", "dictionary") else {})
    listed = schemas.convert(offer.schema if offer.shape == "array" and not line else {"items": line}, notes)
    note = "A list with one item for each line, or the lines as text."
    return {"description": note, "anyOf": [listed | {"type": "array"}, {"type": "string"}]}


def _xml(offer: Offer, schemas: Schemas, notes: Notes, draft: Draft) -> Schema:
    root = _value(offer, schemas, notes)
    settings = {key: value for part in reversed(offer.parts) for key, value in as_dict(part.get("xml")).items()}
    schemas.references.count_copy(settings)
    names = [name_in(part["$ref"]) for part in offer.parts if isinstance(part.get("$ref"), str)]
    # Each alternative of a union is a root element with a name of its own.
    if "anyOf" in root and not any(part.get("properties") for part in offer.parts):
        return root
    if not (name := as_string(settings.get("name")) or next(iter(names), "")):
        draft.warn(text_body(offer.media_type))
        notes.uses.clear()
        return _text(offer, schemas)
    return root | {"xml": settings | {"name": name}}


def _form(offer: Offer, schemas: Schemas, notes: Notes, draft: Draft) -> Schema:
    if offer.is_file:
        draft.warn(Text('The description does not name the part that holds the file, so it is sent as "file".'))
        return {"type": "object", "properties": {"file": dict(FILE)}, "required": ["file"]}
    root = _value(offer, schemas, notes)
    properties, encodings = as_dict(root.get("properties")), as_dict(offer.media.get("encoding"))
    # A tool has no place for the encoding of a property that only one alternative declares.
    draft.warn(*(left_out(f"encoding: {name}") for name in offer.members if name in encodings and not properties))
    for name, member in properties.items():
        if isinstance(member, dict):
            encoding = as_dict(encodings.get(name))
            schemas.references.count_copy(encoding.get("contentType"))
            style = style_of(encoding, "query", notes)
            is_part = offer.kind == "multipart" and (encoding.get("contentType") or not style)
            properties[name] = (
                _part(member, offer.members.get(name, []), encoding, schemas) if is_part else member
            ) | style
    return root


def _part(member: Schema, written: list[Any], encoding: dict[str, Any], schemas: Schemas) -> Schema:
    """Give a member of a multipart body its type: the encoding's, or else the default for its schema."""
    parts = schemas.references.all_parts(*written)
    items = schemas.references.all_parts(*(part.get("items") for part in parts))
    values = items or parts
    media_types = re.findall(r"[^,\s][^,]*", as_string(encoding.get("contentType")))
    is_untyped = not any(part.keys() & {"type", "properties", "enum", "const", "$ref"} for part in values)
    # Since OpenAPI 3.1, a part without a type is raw bytes.
    if is_untyped and (not any(map(allows_json, media_types)) if media_types else schemas.is_3_1):
        return _of_types(member | {"type": "array", "items": dict(FILE)} if items else member | FILE, media_types)
    if any(is_file(part, raw=True) for part in values):
        return _of_types(member, media_types)
    if concrete := [each for each in media_types if "*" not in each]:
        return member | {"contentMediaType": JSON if JSON in concrete else concrete[0]}
    types = types_in(values)
    if types == {"object"} or any(part.get("properties") for part in values):
        if items and isinstance(member.get("items"), dict):
            return member | {"items": {"contentMediaType": JSON} | member["items"]}
        return {"contentMediaType": JSON} | member
    return member
