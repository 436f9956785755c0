"""The JSON Schemas of the types that views read and return."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

Json = dict[str, Any]

_NULL = {"type": "null"}


class _Plain(GenerateJsonSchema):
    """Without what speaks only of the Python behind a schema."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def normalize_name(self, name: str) -> str:
        return super().normalize_name(name).lstrip("_")

    def default_schema(self, schema: Any) -> Json:
        """In an input, `null` means absent, so there is no need to offer both."""
        generated = super().default_schema(schema)
        if generated.get("default", ...) is None:
            del generated["default"]
            if len(others := [each for each in generated.get("anyOf", []) if each != _NULL]) == 1:
                del generated["anyOf"]
                generated |= others[0]
        return generated


class Schemas:
    """Gives the schema of a type, and collects the named ones that it refers to."""

    def __init__(self) -> None:
        self.named: Json = {}

    def of(self, shape: Any) -> Json:
        # Inside a list, even the outermost type is a reference.
        whole = TypeAdapter(list[shape]).json_schema(
            ref_template="#/components/schemas/{model}", schema_generator=_Plain
        )
        for name, schema in whole.get("$defs", {}).items():
            schema.pop("title", None)
            if self.named.setdefault(name, schema) != schema:
                raise TypeError(f"Two types of the API are named {name}. Rename one.")
        return dict(whole["items"])

    def unnamed(self, shape: Any) -> Json:
        """An object's own schema, for a place that needs its members."""
        known = set(self.named)
        name = name_in(self.of(shape))
        return dict(self.named[name] if name in known else self.named.pop(name))

    def of_changes(self, shape: Any) -> Json:
        """Any of an object's members. Where a member is optional, `null` restores its default."""
        whole = self.unnamed(shape)
        required, members = whole.pop("required", []), {}
        for name, member in whole["properties"].items():
            without_default = {keyword: value for keyword, value in member.items() if keyword != "default"}
            members[name] = member if name in required else {"anyOf": [without_default, _NULL]}
        return whole | {"properties": members}

    def of_form(self, shapes: tuple[type, ...]) -> Json:
        members: Json = {}
        required = []
        for whole in map(self.unnamed, shapes):
            members |= {name: member for name, member in whole["properties"].items() if name not in members}
            required += whole.get("required", [])
        return {"type": "object", "properties": members} | ({"required": required} if required else {})


def name_in(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]
