"""The values of a cURL or Postman sample, and the user's choice of how a tool treats each."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from toolcrib import jsontext
from toolcrib.definition.model import Definition
from toolcrib.errors import field_name, invalid
from toolcrib.http.urls import UrlParts
from toolcrib.importers.coerce import as_dict, as_list
from toolcrib.importers.drafts import Mode, SampleValue
from toolcrib.importers.samples.values import shape_of, typed, types_of_text
from toolcrib.importers.secret_filter import SecretFilter
from toolcrib.messages import Text
from toolcrib.names import unique
from toolcrib.redaction import MASK
from toolcrib.schema.resolved import type_of
from toolcrib.schema.subschemas import children
from toolcrib.validation import Input, Lower, unknown_key


class ValueChoice(Input):
    """What is left out stays as the import suggests."""

    mode: Annotated[Mode | None, Lower] = None
    value: Any = None


def list_values(masked: Definition, secret_filter: SecretFilter) -> list[SampleValue]:
    """Each top-level property, or a body that has none, except what is fixed to a secret."""
    values: dict[str, SampleValue] = {}
    for place, key, member, is_required in _members(masked):
        value = member["const"] if "const" in member else next(iter(as_list(member.get("examples"))), None)
        if value != MASK and not secret_filter.holds_secret(value):
            name = "body" if key is None else key
            name = unique(f"{place}_{name}", values) if name in values else name
            mode: Mode = "fixed" if "const" in member else "required" if is_required else "optional"
            values[name] = SampleValue(name, key, place, mode, value)
    return list(values.values())


def _members(definition: Definition) -> Iterator[tuple[str, str | None, dict[str, Any], bool]]:
    in_path, body = UrlParts.of(definition.url).placeholders, as_dict(definition.request_body)
    for schema in (as_dict(definition.request_params), body):
        required = set(as_list(schema.get("required")))
        for key, member in as_dict(schema.get("properties")).items():
            place = "body" if schema is body else member.get("in") or ("path" if key in in_path else "query")
            yield place, key, member, key in required
    if body.get("type", "object") != "object":
        yield "body", None, body, True


def apply_choices(
    definition: dict[str, Any], values: list[SampleValue], choices: Mapping[str, ValueChoice], operation: str
) -> None:
    by_name = {value.name: value for value in values}
    for name, choice in choices.items():
        field = field_name(["values", operation, name])
        if not (sample := by_name.get(name)):
            raise invalid("invalid_config", field, unknown_key(name, by_name))
        part, mode = "request_body" if sample.place == "body" else "request_params", choice.mode or sample.mode
        schema = definition[part]
        if sample.key is None:
            definition[part] = _chosen_schema(schema, sample, mode, choice.value, field)
            continue
        members = schema["properties"]
        members[sample.key] = _chosen_schema(members[sample.key], sample, mode, choice.value, field)
        required = [key for key in as_list(schema.pop("required", None)) if key != sample.key]
        if mode == "required":
            required.append(sample.key)
        if required:
            schema["required"] = required


def _chosen_schema(member: dict[str, Any], sample: SampleValue, mode: Mode, given: Any, field: str) -> dict[str, Any]:
    if mode == "optional" and not sample.can_be_optional:
        raise invalid("invalid_config", field, Text("The request cannot be sent without this value."))
    value = sample.value if given is None else _read_value(given, sample, member, field)
    # The type was only guessed from the sample, so it gives way to the user's value.
    is_retyped = given is not None and not _allows(member, value)
    dropped = {"const", "examples"} | ({"default"} if mode != sample.mode else set())
    if is_retyped or mode == "fixed":
        if _has_fixed_part(member):
            message = Text("Part of this value is already fixed. Change it in the tool after the import.")
            raise invalid("invalid_config", field, message)
        # These describe what a caller may pass, and could contradict the value.
        dropped |= {"properties", "required", "items", "nullable"}
    chosen = {keyword: each for keyword, each in member.items() if keyword not in dropped}
    if is_retyped:
        chosen["type"] = type_of(value)
    if mode != "fixed" and (is_retyped or sample.mode == "fixed") and not isinstance(value, dict | list):
        # As wide as the type of any other argument.
        as_json = shape_of([value]).get("type", "null")
        chosen["type"] = as_json if sample.place == "body" else types_of_text([jsontext.as_text(value)])
    if mode != "fixed":
        return chosen if value is None else chosen | {"examples": [value]}
    if value is None and "const" not in member:
        raise invalid("invalid_config", field, Text("Enter the value to send."))
    return chosen | {"const": value}


def _read_value(given: Any, sample: SampleValue, member: dict[str, Any], field: str) -> Any:
    """Text is read as JSON where the sample has something other than text, since a form can send only text."""
    kind = member.get("type") if sample.value is None else type_of(sample.value)
    if not isinstance(given, str) or kind == "string":
        return given
    if kind not in ("object", "array") and (sample.place != "body" or "string" in as_list(member.get("type"))):
        # It is sent as text, so 1.10 must not become 1.1.
        return typed(given)
    try:
        return jsontext.loads(given)
    except ValueError:
        if kind in ("object", "array"):
            raise invalid("invalid_config", field, Text("Must be JSON, as in the sample.")) from None
        return given


def _allows(member: dict[str, Any], value: Any) -> bool:
    types, kind = as_list(member.get("type")) or [member.get("type")], type_of(value)
    return "type" not in member or kind in types or (kind == "integer" and "number" in types)


def _has_fixed_part(schema: dict[str, Any]) -> bool:
    return any("const" in child or _has_fixed_part(child) for _, child in children(schema))
