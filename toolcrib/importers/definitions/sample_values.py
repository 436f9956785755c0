"""The values of a cURL or Postman sample, and the user's choice of how a tool treats each."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any

from toolcrib import jsontext
from toolcrib.definition.model import Definition
from toolcrib.errors import field_name, invalid
from toolcrib.http.urls import UrlParts
from toolcrib.importers.coerce import as_dict, as_list
from toolcrib.importers.drafts import Mode, SampleValue
from toolcrib.importers.secret_filter import SecretFilter
from toolcrib.messages import Text
from toolcrib.names import unique
from toolcrib.redaction import MASK
from toolcrib.schema.resolved import type_of
from toolcrib.validation import Input, Lower, unknown_key

_STRUCTURE = ("properties", "required", "items")


class ValueChoice(Input):
    """What is left out stays as the import suggests."""

    mode: Annotated[Mode | None, Lower] = None
    value: Any = None


def list_values(masked: Definition, secret_filter: SecretFilter) -> list[SampleValue]:
    """Each top-level property, except those that are fixed to a secret."""
    values: dict[str, SampleValue] = {}
    for place, key, member, is_required in _members(masked):
        value = member["const"] if "const" in member else next(iter(as_list(member.get("examples"))), None)
        if value != MASK and not secret_filter.holds_secret(value):
            name = unique(f"{place}_{key}", values) if key in values else key
            mode: Mode = "fixed" if "const" in member else "required" if is_required else "optional"
            values[name] = SampleValue(name, key, place, mode, value)
    return list(values.values())


def _members(definition: Definition) -> Iterator[tuple[str, str, dict[str, Any], bool]]:
    in_path = UrlParts.of(definition.url).placeholders
    for is_body, schema in enumerate(map(as_dict, (definition.request_params, definition.request_body))):
        required = set(as_list(schema.get("required")))
        for key, member in as_dict(schema.get("properties")).items():
            place = "body" if is_body else member.get("in") or ("path" if key in in_path else "query")
            yield place, key, member, key in required


def apply_choices(
    definition: dict[str, Any], values: list[SampleValue], choices: Mapping[str, ValueChoice], operation: str
) -> None:
    by_name = {value.name: value for value in values}
    for name, choice in choices.items():
        field = field_name(["values", operation, name])
        if not (sample := by_name.get(name)):
            raise invalid("invalid_config", field, unknown_key(name, by_name))
        schema = definition["request_body" if sample.place == "body" else "request_params"]
        member, value, mode = dict(schema["properties"][sample.key]), sample.value, choice.mode or sample.mode
        if choice.value is not None:
            value = _read_value(choice.value, sample, member, field)
            _fit_type(member, value)
        if mode == "optional" and sample.place == "path":
            raise invalid("invalid_config", field, Text("A value in the path cannot be optional."))
        if mode == "fixed" and value is None and "const" not in member:
            raise invalid("invalid_config", field, Text("Enter the value to send."))

        member = {keyword: each for keyword, each in member.items() if keyword not in ("const", "examples")}
        if mode == "fixed":
            # These describe what a caller may pass, and could contradict the value.
            member = {keyword: each for keyword, each in member.items() if keyword not in _STRUCTURE} | {"const": value}
        elif value is not None:
            member["examples"] = [value]
        schema["properties"][sample.key] = member
        required = [key for key in as_list(schema.pop("required", None)) if key != sample.key]
        if required := required + [sample.key] * (mode == "required"):
            schema["required"] = required


def _read_value(given: Any, sample: SampleValue, member: dict[str, Any], field: str) -> Any:
    """Text is read as JSON where the sample has something other than text, since a form can send only text."""
    kind = member.get("type") if sample.value is None else type_of(sample.value)
    if not isinstance(given, str) or kind == "string":
        return given
    with suppress(ValueError):
        value = jsontext.loads(given)
        # Outside a body a number is sent as text, so 1.10 must not become 1.1.
        if sample.place == "body" or isinstance(value, dict | list) or jsontext.dumps(value) == given:
            return value
    if kind in ("object", "array"):
        raise invalid("invalid_config", field, Text("Must be JSON, as in the sample."))
    return given


def _fit_type(member: dict[str, Any], value: Any) -> None:
    """The type was only guessed from the sample, so it gives way to the user's value."""
    types, kind = as_list(member.get("type")) or [member.get("type")], type_of(value)
    if "type" in member and kind not in types and not (kind == "integer" and "number" in types):
        member["type"] = kind
        for keyword in _STRUCTURE:
            member.pop(keyword, None)
