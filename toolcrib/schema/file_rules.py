"""Adapting a schema's rules to its files, which the validator sees as base64."""

from collections.abc import Iterable
from typing import Any

from toolcrib.schema.keywords import MAX_BYTES, Schema
from toolcrib.schema.resolved import Shapes
from toolcrib.schema.subschemas import children


def adapt_to_files(roots: Iterable[Schema], defs: dict[str, Any]) -> None:
    """Change standard schemas and their definitions in place."""
    shapes, waiting = Shapes(defs), [*roots, *(each for each in defs.values() if isinstance(each, dict))]
    while waiting:
        schema = waiting.pop()
        waiting += (child for _, child in children(schema))
        if shapes.of(schema).is_file:
            # Rules for text do not fit base64.
            schema.pop("minLength", None)
            schema.pop("pattern", None)
            if "maxLength" in schema:
                schema[MAX_BYTES] = int(schema.pop("maxLength"))
        # The validator cannot tell a file from a string, so every value would fit two alternatives.
        alternatives = map(shapes.of, () if "anyOf" in schema else schema.get("oneOf", ()))
        if any(each.may_be_file or each.items.may_be_file for each in alternatives):
            schema["anyOf"] = schema.pop("oneOf")
