"""An OpenAPI operation's request body, as the `request_body` and Content-Type of a tool."""

from typing import Any

from toolcrib.importers.coerce import as_dict, as_flag, as_list, as_string, dicts_in, paragraphs
from toolcrib.importers.drafts import Draft
from toolcrib.importers.media import JSON, KINDS, kind_of
from toolcrib.importers.messages import file_left_out, left_out, needs_file, text_body
from toolcrib.importers.openapi.parameters import style_of
from toolcrib.importers.openapi.schemas import Notes, Schemas
from toolcrib.importers.samples.values import schema_of_value
from toolcrib.schema.keywords import UNIONS
from toolcrib.schema.normalize import Schema
from toolcrib.schema.references import group_members

# Keywords about the whole object that are kept when its parts are merged.
_MERGED = ("additionalProperties", "patternProperties", "dependentRequired", "minProperties", "maxProperties")
_CONDITIONS = (*UNIONS, "not", "if", "then", "else", "dependentSchemas")


def add_body(draft: Draft, body: dict[str, Any], schemas: Schemas) -> None:
    content = as_dict(body.get("content"))
    if not content:
        return
    schemas.references.count_copy(list(content), body.get("description"))
    media_type = min(content, key=lambda each: (KINDS.index(kind_of(each)), each != JSON))
    kind, media = kind_of(media_type), schemas.references.follow_or_empty(content[media_type])
    written, notes = as_dict(media.get("schema")), Notes()
    if kind == "binary":
        raise needs_file()
    if kind == "text" or _is_file(written, schemas):
        if kind != "text":
            media_type = "application/octet-stream"
        draft.warn(text_body(media_type))
        root: Schema = {"type": "string"}
    elif not written and isinstance(media.get("example"), dict | list):
        schemas.references.count_copy(media["example"])
        root = schema_of_value(media["example"])
    else:
        merged = _merged(written, schemas, notes)
        if merged and kind != "json":
            _leave_out_files(merged, schemas, draft)
        root = schemas.convert(merged or written, notes)
        if kind != "json":
            for name, member in as_dict(root.get("properties")).items():
                if isinstance(member, dict):
                    member |= style_of(as_dict(as_dict(media.get("encoding")).get(name)), "query", draft)
        if not root.keys() & {"type", "$ref", "allOf", "anyOf", "enum", "items"}:
            root["type"] = "object"
    if description := paragraphs(body.get("description"), root.get("description")):
        root["description"] = description
    if as_flag(body.get("required")) is False:
        root.setdefault("required", False)
    draft.fields["request_body"] = schemas.bundle(root, notes, draft)
    if media_type not in (JSON, "") and "*" not in media_type:
        draft.fields.setdefault("headers", {})["Content-Type"] = media_type


def _merged(written: Schema, schemas: Schemas, notes: Notes) -> Schema | None:
    """Merge an object's `$ref` and `allOf` parts, so that each property is an argument. None for any other body."""
    parts = schemas.parts(written)
    declared = group_members(part.get("properties") for part in parts)
    types = [as_list(part["type"]) or [part["type"]] for part in parts if part.get("type")]
    if not declared or not all("object" in [as_string(name).lower() for name in each] for each in types):
        return None
    conditions = [rules for part in parts if (rules := {key: part[key] for key in _CONDITIONS if key in part})]
    # If Cat includes Pet, and Pet is oneOf [Cat, Dog], that choice is already made and is dropped.
    own = set(map(id, parts))
    conditions = [rules for rules in conditions if not _chooses_among(rules, own, schemas)]
    required = [name for part in parts for name in schemas.required(part)]
    properties = {name: each[0] if len(each) == 1 else {"allOf": each} for name, each in declared.items()}
    merged = {key: part[key] for part in reversed(parts) for key in (*_MERGED, "description") if key in part}
    merged |= {"type": "object", "properties": properties | {name: {} for name in required if name not in declared}}
    for part in parts:
        if isinstance(part.get("$ref"), str) and not schemas.references.follow_or_empty({"$ref": part["$ref"]}):
            schemas.convert({"$ref": part["$ref"]}, notes)
            merged["additionalProperties"] = True
        if "unevaluatedProperties" in part and part["unevaluatedProperties"] is not False:
            notes.warnings.append(left_out("unevaluatedProperties"))
    return merged | {"required": required} | (conditions[0] if len(conditions) == 1 else {"allOf": conditions})


def _chooses_among(rules: Schema, parts: set[int], schemas: Schemas) -> bool:
    branches = dicts_in(rules.get("oneOf")) + dicts_in(rules.get("anyOf"))
    targets = [schemas.parts(branch)[1:2] for branch in branches if "$ref" in branch]
    return any(id(target) in parts for each in targets for target in each)


def _leave_out_files(merged: Schema, schemas: Schemas, draft: Draft) -> None:
    properties = merged["properties"]
    files = [name for name, member in properties.items() if _is_file(member, schemas)]
    if len(files) == len(properties) or not set(files).isdisjoint(merged["required"]):
        raise needs_file()
    for name in files:
        del properties[name]
        draft.warn(file_left_out(name))


def _is_file(written: Any, schemas: Schemas) -> bool:
    through = ("allOf", *UNIONS)
    parts = schemas.parts(written, through)
    parts += [each for part in parts for each in schemas.parts(part.get("items"), through)]
    return any(
        "binary" in (part.get("format"), part.get("contentEncoding"))
        or part.get("type") == "file"
        or (part.get("contentMediaType") == "application/octet-stream" and "contentEncoding" not in part)
        for part in parts
    )
