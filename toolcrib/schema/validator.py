"""Compiling a standard schema for the validator."""

from typing import Any

import jsonschema_rs

from toolcrib.schema.keywords import UNIONS, Schema
from toolcrib.schema.subschemas import children, map_children_and_defs


def compile_validator(schema: Schema) -> jsonschema_rs.Validator:
    return jsonschema_rs.Draft202012Validator(schema, offline=True, validate_formats=False)


def validator_for(schema: Schema, defs: dict[str, Any]) -> jsonschema_rs.Validator:
    """For values that a caller gives, whose errors will be explained."""
    return compile_validator(_without_union_details(schema | {"$defs": defs}) if defs else schema)


def _without_union_details(schema: Any) -> Any:
    """An equivalent schema in which an `anyOf` or `oneOf` of references gives one error, without details.

    Otherwise the validator reports why each alternative failed, which takes exponential time if they are recursive.
    """
    if not isinstance(schema, dict):
        return schema
    quiet = map_children_and_defs(schema, _without_union_details)
    for keyword in UNIONS:
        if sum(map(_has_reference, schema.get(keyword, []))) > 1:
            quiet["allOf"] = [*quiet.get("allOf", []), {"if": {keyword: quiet.pop(keyword)}, "else": False}]
    return quiet


def _has_reference(schema: Any) -> bool:
    return isinstance(schema, dict) and (
        "$ref" in schema or any(_has_reference(child) for _, child in children(schema))
    )
