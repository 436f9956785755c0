"""Saying in plain words what is wrong with a schema, or why a value does not fit one, without repeating the value."""

from jsonschema_rs import ValidationError

from toolcrib import jsontext
from toolcrib.errors import Refusal, field_name, invalid
from toolcrib.messages import Text, excerpt
from toolcrib.schema.keywords import Path


def schema_error(path: Path, message: str) -> Refusal:
    return invalid("invalid_config", field_name(path), message)


def circular_references() -> Text:
    return Text("These references go in a circle without describing a value.")


def explain(error: ValidationError) -> tuple[list[str | int], str]:
    """Return the path of the value at fault and what is wrong with it."""
    path, kind, facts = list(error.instance_path), error.kind.name, error.kind.as_dict()
    if kind == "required":
        return [*path, facts["property"]], Text("Required.")
    if kind in ("additionalProperties", "unevaluatedProperties"):
        return [*path, facts["unexpected"][0]], Text("Not declared in the schema.")
    if kind in ("anyOf", "oneOf") and all(facts["context"]):
        # Of "an object or null", only the object's complaint helps.
        near = [first for first, *_ in facts["context"] if first.kind.name != "type" or first.instance_path != path]
        if len(near) == 1:
            return explain(near[0])
    return path, _message(kind, facts)


def _message(kind: str, facts: dict[str, object]) -> str:
    limit = facts.get("limit")
    match kind:
        case "anyOf" | "oneOf" | "falseSchema":
            return Text("Fits none of the forms that the schema allows, or more than one.")
        case "type":
            return Text("Must be of type %(types)s.", types=jsontext.dumps(facts["types"])[1:-1])
        case "enum":
            return Text("Must be one of: %(choices)s.", choices=excerpt(jsontext.dumps(facts["options"])[1:-1], 500))
        case "const":
            return Text("Has a fixed value, which cannot be changed.")
        case "minimum":
            return Text("Must be at least %(limit)s.", limit=str(limit))
        case "maximum":
            return Text("Must be at most %(limit)s.", limit=str(limit))
        case "exclusiveMinimum":
            return Text("Must be more than %(limit)s.", limit=str(limit))
        case "exclusiveMaximum":
            return Text("Must be less than %(limit)s.", limit=str(limit))
        case "minLength" | "minItems" | "minProperties":
            return Text("The length must be at least %(limit)s.", limit=limit)
        case "maxLength" | "maxItems" | "maxProperties":
            return Text("The length must be at most %(limit)s.", limit=limit)
        case "multipleOf":
            return Text("Must be a multiple of %(factor)s.", factor=str(facts["multiple_of"]))
        case "pattern" if "pattern" in facts:
            return Text("Must match the pattern %(pattern)s", pattern=excerpt(str(facts["pattern"])))
        case "uniqueItems":
            return Text("Must not hold the same item twice.")
        case _:
            return Text('Does not satisfy the schema\'s "%(keyword)s".', keyword=kind)
