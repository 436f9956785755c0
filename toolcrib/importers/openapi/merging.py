"""Merging the parts of a body's schema into one object, so that each of its properties is an argument."""

from toolcrib.importers.coerce import dicts_in
from toolcrib.importers.messages import left_out
from toolcrib.importers.openapi.body_types import types_in
from toolcrib.importers.openapi.discriminators import has_union
from toolcrib.importers.openapi.schemas import Notes, Schemas
from toolcrib.schema.keywords import UNIONS, Schema
from toolcrib.schema.references import group_members

# Keywords about the whole object that are kept when its parts are merged.
_MERGED = ("additionalProperties", "patternProperties", "dependentRequired", "minProperties", "maxProperties")
_CONDITIONS = (*UNIONS, "not", "if", "then", "else", "dependentSchemas")


def convert_body(written: Schema, schemas: Schemas, notes: Notes) -> Schema:
    return schemas.convert(written, notes, merged=_merged(written, schemas, notes))


def _merged(written: Schema, schemas: Schemas, notes: Notes) -> Schema | None:
    """None for a body that is not an object with properties."""
    parts = schemas.parts(written)
    declared = group_members(part.get("properties") for part in parts)
    if not declared or any(part.get("type") and "object" not in types_in([part]) for part in parts):
        return None
    conditions = [rules for part in parts if (rules := _conditions_in(part))]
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


def _conditions_in(part: Schema) -> Schema:
    keywords = (*_CONDITIONS, "discriminator") if has_union(part) else _CONDITIONS
    return {keyword: part[keyword] for keyword in keywords if keyword in part}
