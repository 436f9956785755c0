"""The connection test as pages show it: inputs made from the schema, and the report made readable."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from toolcrib import jsontext
from toolcrib.arguments.signature import Signature
from toolcrib.definition.response_mapping import path_of
from toolcrib.jsontext import as_text
from toolcrib.messages import Text, excerpt
from toolcrib.schema.resolved import ABSENT, Shape

_SHOWN_MEMBERS, _SHOWN_NODES, _SHOWN_DEPTH = 100, 2000, 20


class ArgumentInput(NamedTuple):
    name: str
    # "text.NAME" is sent as typed, for the executor to convert. "json.NAME" is parsed first.
    field: str
    types: str
    required: bool
    description: str
    default: str
    value: str
    # Pairs of JSON and label, for a select.
    choices: list[tuple[str, str]]


def argument_inputs(signature: Signature, typed: Mapping[str, str]) -> list[ArgumentInput]:
    shapes, schema = signature.shapes.of(signature.flat_schema).properties, signature.input_schema
    return [_input(name, shapes[name], name in schema.get("required", ()), typed) for name in schema["properties"]]


def _input(name: str, shape: Shape, required: bool, typed: Mapping[str, str]) -> ArgumentInput:
    types = shape.types - {"null"} - ({"integer"} if "number" in shape.types else set())
    choices = shape.choices or ([True, False] if types == {"boolean"} else [])
    is_json = bool(choices) or (bool(types & {"array", "object"}) and "string" not in types)
    field, spell = (f"json.{name}", jsontext.dumps) if is_json else (f"text.{name}", as_text)
    example = next(map(spell, shape.get("examples", [])), "") if required else ""
    return ArgumentInput(
        name=name,
        field=field,
        types=" | ".join(sorted(types)) if len(types) < 4 else "",
        required=required,
        description=excerpt(shape.get("description", "")),
        default="" if shape.fill_value is ABSENT else excerpt(as_text(shape.fill_value), 80),
        value=typed.get(field, example),
        choices=[(jsontext.dumps(choice), as_text(choice)) for choice in choices],
    )


def typed_arguments(typed: Mapping[str, str]) -> dict[str, Any]:
    """An empty input is an absent argument."""
    arguments = {}
    for field, text in typed.items():
        kind, _, name = field.partition(".")
        if text and kind in ("text", "json"):
            arguments[name] = (
                text if kind == "text" else jsontext.read_document(text.encode(), "invalid_arguments", name)
            )
    return arguments


class Node(NamedTuple):
    """One value of a reply. Numbers are spelled here, since JavaScript would round long ones."""

    key: str
    path: str
    kind: str
    text: str
    children: list["Node"]
    left_out: int


def reply_tree(value: Any) -> list[Node]:
    return _node(value, (), itertools.count()).children


def _node(value: Any, steps: tuple[str | int, ...], count: Iterator[int]) -> Node:
    key = excerpt(str(steps[-1]), 100) if steps else ""
    if not isinstance(value, dict | list):
        return Node(
            key,
            path_of(steps),
            "string" if isinstance(value, str) else "literal",
            excerpt(jsontext.dumps(value), 500),
            [],
            0,
        )
    members = value.items() if isinstance(value, dict) else enumerate(value)
    # The top level is always shown, however much of the budget its first members use up.
    children = [
        _node(member, (*steps, step), count)
        for step, member in itertools.islice(members, _SHOWN_MEMBERS)
        if not steps or (next(count) < _SHOWN_NODES and len(steps) < _SHOWN_DEPTH)
    ]
    text = ("{%d}" if isinstance(value, dict) else "[%d]") % len(value)
    return Node(key, path_of(steps), "container", text, children, len(value) - len(children))


def diagnosis(report: dict[str, Any]) -> tuple[str, str]:
    """The step at which a test failed, and what to try."""
    status = report["status_code"] or 0
    match report["error"]["code"]:
        case "blocked_address":
            return Text("Checking the address"), Text("Use a public address, or pass this message on to the operator.")
        case "dns":
            return Text("Finding the host"), Text("Check the spelling of the host name in the URL.")
        case "connect":
            return Text("Connecting"), Text("Check the host and the port, and that the server is running.")
        case "tls":
            return Text("Securing the connection"), Text(
                "Check http or https in the URL, and the server's certificate."
            )
        case "timeout":
            return Text("Waiting for the reply"), Text("Raise the timeout, or ask the API for less.")
        case "auth":
            return Text("Getting a token"), Text("Check the token URL, the client ID and the client secret.")
        case "redirect":
            return Text("Following a redirect"), Text("Put the address that the API redirects to in the URL.")
        case "too_large":
            return Text("Reading the reply"), Text("Add a parameter that pages or filters the result.")
        case "mapping":
            return Text("Mapping the reply"), Text("Compare the response mapping with the reply below.")
        case _ if status in (401, 403):
            return Text("The API's answer"), Text("Check the key, its name, and where it is sent.")
        case _ if status in (404, 405):
            return Text("The API's answer"), Text("Check the method and the URL's path.")
        case _ if status == 429 or status >= 500:
            return Text("The API's answer"), Text("The API is busy or failing. Try later, or allow more attempts.")
        case _:
            return Text("The API's answer"), Text("Check the arguments against the API's documentation.")
