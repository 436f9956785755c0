"""The test panel's inputs, made from a tool's schemas, and the arguments that they send."""

import base64
from contextlib import suppress
from typing import Any, NamedTuple

from werkzeug.datastructures import FileStorage, MultiDict

from toolcrib import jsontext
from toolcrib.arguments.parameters import BODY
from toolcrib.arguments.signature import Signature
from toolcrib.errors import invalid
from toolcrib.jsontext import as_text
from toolcrib.messages import Text, excerpt
from toolcrib.schema.files import MAX_FILE_BYTES
from toolcrib.schema.keywords import IN_SAMPLE
from toolcrib.schema.resolved import ABSENT, Shape
from webapp.forms import with_line_feeds


class ArgumentInput(NamedTuple):
    name: str
    # "text" is sent as typed, for the executor to convert. "json" is parsed first. "file" and "files" are uploads.
    kind: str
    types: str
    required: bool
    description: str
    default: str
    # The schema's first example, as it would be typed.
    example: str
    # The same as JSON, if the input opens with it. Text alone cannot tell 5 from "5".
    exact_example: str
    # Pairs of JSON and label, for a select.
    choices: list[tuple[str, str]]


def argument_inputs(signature: Signature, body_schema: dict[str, Any] | None) -> list[ArgumentInput]:
    """Required arguments open with their examples. So do the optional ones that an imported sample sent."""
    shapes, schema = signature.shapes.of(signature.flat_schema).properties, signature.input_schema
    required = set(schema.get("required", ()))
    members = (body_schema or {}).get("properties") or {}
    in_sample = {key for key, member in members.items() if isinstance(member, dict) and member.get(IN_SAMPLE)}
    filled = required | {name for name, (part, key) in signature.arguments.items() if part == BODY and key in in_sample}
    return [_input(name, shapes[name], name in required, name in filled) for name in schema["properties"]]


def _input(name: str, shape: Shape, required: bool, filled: bool) -> ArgumentInput:
    types = shape.types - {"null"} - ({"integer"} if "number" in shape.types else set())
    choices = shape.choices or ([True, False] if types == {"boolean"} else [])
    if shape.is_file or (types == {"array"} and shape.items.is_file):
        kind = "file" if shape.is_file else "files"
    else:
        kind = "json" if choices or (types & {"array", "object"} and "string" not in types) else "text"
    examples = shape.get("examples", [])[:1]
    return ArgumentInput(
        name=name,
        kind=kind,
        types=" | ".join(sorted(types)) if len(types) < 4 else "",
        required=required,
        description=excerpt(shape.get("description", "")),
        default="" if shape.fill_value is ABSENT else excerpt(as_text(shape.fill_value), 80),
        example="".join(map(jsontext.dumps if kind == "json" else as_text, examples)),
        exact_example="".join(map(jsontext.dumps, examples)) if filled else "",
        choices=[(jsontext.dumps(choice), as_text(choice)) for choice in choices],
    )


def typed_arguments(typed: MultiDict[str, str], uploads: MultiDict[str, FileStorage]) -> dict[str, Any]:
    """Inputs are named KIND.NAME. An empty input is an absent argument."""
    arguments: dict[str, Any] = {}
    for field, text in typed.items():
        kind, _, name = field.partition(".")
        if text and kind == "json":
            arguments[name] = _parsed(text, name)
        elif text and kind == "text":
            example = typed.get(f"example.{name}")
            arguments[name] = _like(_parsed(example, name), text) if example else with_line_feeds(text)
    for field, chosen in uploads.lists():
        kind, _, name = field.partition(".")
        if kind in ("file", "files") and (files := [_file(name, upload) for upload in chosen if upload]):
            arguments[name] = files if kind == "files" else files[0]
    return arguments


def _parsed(text: str, name: str) -> Any:
    return jsontext.read_document(text.encode(), "invalid_arguments", name)


def _like(example: Any, text: str) -> Any:
    """An example that was left alone is sent exactly. What replaces a number or another literal is read as JSON."""
    text = with_line_feeds(text)
    if text == with_line_feeds(as_text(example)):
        return example
    if example is not None and not isinstance(example, str):
        with suppress(ValueError):
            return jsontext.loads(text)
    return text


def _file(name: str, upload: FileStorage) -> dict[str, Any]:
    content = upload.read()
    if len(content) > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES:,}"
        raise invalid("invalid_arguments", name, Text("The file may be at most %(limit)s bytes.", limit=limit))
    # That is what a browser says when it does not know. The schema may know better.
    known = {} if upload.mimetype in ("", "application/octet-stream") else {"content_type": upload.mimetype}
    return {"filename": upload.filename, "content": base64.b64encode(content).decode(), **known}
