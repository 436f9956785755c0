"""The schema that models see: no fixed values, no transport details, and only the definitions in use."""

from typing import Any

from toolcrib.schema.files import FILE_OBJECT, HOW_TO_GIVE
from toolcrib.schema.keywords import DEFS, MAX_BYTES, SECRET_AT, TRANSPORT, Schema
from toolcrib.schema.resolved import Shape, Shapes
from toolcrib.schema.subschemas import map_children

_TRANSPORT_KEYWORDS = {*TRANSPORT, SECRET_AT, MAX_BYTES}
# The subschemas of these always apply. Those of any other keyword count as alternatives.
_UNCONDITIONAL = {"properties", "items", "prefixItems", "additionalProperties", "allOf"}


def publish(arguments: Schema, shapes: Shapes, has_files: bool) -> Schema:
    defs: dict[str, Any] = {}
    # Whether each definition is used inside an alternative. There a const identifies the alternative, so it is shown.
    in_alternative: dict[str, bool] = {}
    waiting: list[str] = []

    def visible(schema: Any, alternative: bool) -> Any:
        if not isinstance(schema, dict):
            return schema
        if has_files and (shape := shapes.of(schema)).is_file:
            return _file(shape)
        schema = {keyword: value for keyword, value in schema.items() if keyword not in _TRANSPORT_KEYWORDS}
        if "$ref" in schema:
            name = schema["$ref"].removeprefix(DEFS)
            if name not in in_alternative or alternative > in_alternative[name]:
                in_alternative[name] = alternative
                waiting.append(name)
        if "properties" in schema and not alternative:
            _hide_filled(schema, shapes)
        return map_children(schema, lambda child, keys: visible(child, alternative or keys[0] not in _UNCONDITIONAL))

    published: Schema = visible(arguments, False)
    while waiting:
        name = waiting.pop()
        defs[name] = visible(shapes.defs[name], in_alternative[name])
    return published | {"$defs": defs} if defs else published


def _file(shape: Shape) -> Schema:
    own = next(filter(None, (each.get("description") for each in (shape, *shape.branches))), "")
    description = f"{own}\n{HOW_TO_GIVE % {'limit': shape.file_limit}}".strip()
    forms = [FILE_OBJECT, {"type": "string", "contentEncoding": "base64"}]
    media_type = {"contentMediaType": shape.get("contentMediaType")} if shape.all("contentMediaType") else {}
    return {"description": description, **media_type, "anyOf": forms + [{"type": "null"}] * ("null" in shape.types)}


def _hide_filled(schema: Schema, shapes: Shapes) -> None:
    """Remove the properties that have a const, and stop requiring those that have a default."""
    members = {name: shapes.of(member) for name, member in schema["properties"].items()}
    filled = {name for name, member in members.items() if member.all("const") or member.all("default")}
    schema["properties"] = {
        name: member for name, member in schema["properties"].items() if not members[name].all("const")
    }
    if required := [name for name in schema.pop("required", []) if name not in filled]:
        schema["required"] = required
