"""Turning a tool's two root schemas into arguments, each with a name of its own."""

from dataclasses import dataclass, field
from typing import NamedTuple

from toolcrib.arguments.parameters import BODY, PARAMS, Parameter, read_parameter
from toolcrib.definition.model import Definition
from toolcrib.errors import invalid
from toolcrib.messages import Text
from toolcrib.names import FITS, Namer, ascii_name
from toolcrib.schema.errors import schema_error
from toolcrib.schema.keywords import SECRET_AT, Path, Schema
from toolcrib.schema.resolved import Shape

# The keywords of a root schema that the flat object takes over. Its other rules are kept as they are.
_FLATTENED = {"$ref", "allOf", "type", "properties", "required", "default", "patternProperties"}
_FLATTENED |= {"additionalProperties", "unevaluatedProperties", "title", "description", "examples", "xml"}


class Argument(NamedTuple):
    part: str
    key: str


@dataclass
class Part:
    """`request_params` or `request_body`, as an object with one member for each argument."""

    schema: Schema = field(default_factory=lambda: {"properties": {}, "required": []})
    parameters: dict[str, Parameter] = field(default_factory=dict)
    # Properties whose const or default is a secret, and where that stands. They are sent, but they are not arguments.
    credentials: dict[Parameter, Path] = field(default_factory=dict)


def wrap_body(body: Schema, shape: Shape, masked: Definition) -> Schema:
    """A body that is not flat becomes the one member `body`."""
    if masked.auth.is_sent_in("body") and shape.types != {"object"}:
        raise invalid("invalid_auth", "auth.in", Text("A key can go in the body only if the body is an object."))
    may_be_empty = "object" in shape.types and not (shape.required or shape.branches or shape.is_file)
    optional = may_be_empty or (masked.request_body or {}).get("required") is False
    return {"properties": {"body": body}, "required": [] if optional else ["body"]}


def flatten(name: str, shape: Shape, placeholders: list[str], reserved: set[tuple[str, str]]) -> Part:
    """`reserved` has the places and names that a credential fills. A property there is no argument."""
    part = Part()
    if "object" not in shape.types:
        raise schema_error((name, "type"), Text('Must be "object".'))
    if not _declares_all(shape):
        raise schema_error((name,), Text('Declare every property in "properties", not only within anyOf or oneOf.'))
    if undeclared := sorted(shape.required - shape.properties.keys()):
        raise schema_error(
            (name, "required"), Text('"%(name)s" is not one of the properties.', name=undeclared[0][:100])
        )
    for key, member in shape.properties.items():
        parameter = read_parameter(name, key, member, placeholders)
        if (parameter.place, key.lower()) in reserved:
            continue
        if member.get(SECRET_AT):
            part.credentials[parameter] = member.get(SECRET_AT)
            continue
        schemas = shape.property_schemas[key]
        part.parameters[key] = parameter
        part.schema["properties"][key] = schemas[0] if len(schemas) == 1 else {"allOf": schemas}
        if key in shape.required or (parameter.place == "path" and not parameter.may_be_empty):
            part.schema["required"].append(key)
    part.schema |= {k: shape.get(k) for k in ("additionalProperties", "patternProperties") if shape.all(k)}
    if rules := [rule for each in shape.parts if (rule := {k: v for k, v in each.items() if k not in _FLATTENED})]:
        part.schema["allOf"] = rules
    return part


def name_arguments(parts: dict[str, Part]) -> dict[str, Argument]:
    arguments = [Argument(name, key) for name, part in parts.items() for key in part.parameters]
    # Keys that fit come first, so that a made-up name never displaces one.
    names = {argument.key: argument for argument in reversed(arguments) if FITS.fullmatch(argument.key)}
    namer = Namer()
    for argument in arguments:
        if names.get(argument.key) != argument:
            name = argument.key if FITS.fullmatch(argument.key) else ascii_name(argument.key, "value")
            taken = argument.part == BODY and (name in names or argument.key in parts[PARAMS].parameters)
            names[namer.unique("body_" + name if taken else name, names)] = argument
    by_argument = {argument: name for name, argument in names.items()}
    return {by_argument[argument]: argument for argument in arguments}


def is_open(schema: Schema) -> bool:
    return schema.get("additionalProperties", False) is not False or "patternProperties" in schema


def is_flat(body: Shape) -> bool:
    """Whether a body is an object with named properties, as opposed to a list, a choice or a free-form object."""
    return "object" in body.types and bool(body.all("properties")) and _declares_all(body)


def _declares_all(shape: Shape) -> bool:
    return all(branch.properties.keys() <= shape.properties.keys() for branch in shape.branches)
