"""In a merge patch (RFC 7396), null removes a member. So every member may be null, whatever its schema says."""

from typing import Any

from toolcrib.schema.keywords import DEFS, Schema
from toolcrib.schema.resolved import ABSENT, Shapes
from toolcrib.schema.spellings import allow_null
from toolcrib.schema.subschemas import children

HOW_TO_PATCH = "The body is a merge patch: null removes a value, so leave out whatever should stay as it is."

_MEMBERS = {"properties", "additionalProperties", "patternProperties"}
# These only test a value, so a looser schema there would change what they mean.
_TESTS = {"if", "not", "contains", "propertyNames"}


def allow_null_members(body: Schema, defs: dict[str, Any]) -> None:
    """Change a standard schema in place, along with the definitions that it uses. A fixed value stays fixed."""
    shapes, waiting, seen, members = Shapes(defs), [body], set(), []
    while waiting:
        schema = waiting.pop()
        if not isinstance(schema, dict) or id(schema) in seen:
            continue
        seen.add(id(schema))
        if "$ref" in schema:
            waiting.append(defs[schema["$ref"].removeprefix(DEFS)])
        for (keyword, *_), child in children(schema):
            if keyword not in _TESTS:
                waiting.append(child)
            if keyword in _MEMBERS and "null" not in (shape := shapes.of(child)).types and not shape.all("const"):
                members.append((child, shape.fill_value))
    for member, default in members:
        allow_null(member)
        # The default may have come through a reference, which is now only one of two alternatives.
        if default is not ABSENT:
            member["default"] = default
