"""The OpenAPI document, rearranged for reading."""

import re
import shlex
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import urlencode

from toolcrib import jsontext
from webapp.openapi.schemas import Json, name_in


class Table(NamedTuple):
    """One part of a request or a reply. `place` is "query", a media type, or "data" for what the envelope holds."""

    place: str
    schema: Json
    statuses: str = ""


class Entry(NamedTuple):
    method: str
    path: str
    operation: Json
    takes: list[Table]
    gives: list[Table]
    refusals: dict[str, list[str]]
    command: str


def entries_by_tag(document: Json) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            groups[operation["tags"][0]].append(_entry(document, method.upper(), path, operation))
    return groups


def shapes_linked_from(groups: dict[str, list[Entry]], named: Json) -> Json:
    """The named schemas that a member refers to. The outermost ones are shown in place."""
    tables = [table for entries in groups.values() for entry in entries for table in entry.takes + entry.gives]
    waiting, found = [*(table.schema for table in tables), named["Failure"]], {"Failure"}
    while waiting:
        schema = waiting.pop()
        if "$ref" in schema and name_in(schema) not in found:
            found.add(name_in(schema))
            waiting.append(named[name_in(schema)])
        waiting += [*schema.get("properties", {}).values(), *schema.get("anyOf", []), *schema.get("oneOf", [])]
        inner = (schema.get(keyword) for keyword in ("items", "contentSchema", "additionalProperties"))
        waiting += [each for each in inner if isinstance(each, dict)]
    return {name: named[name] for name in sorted(found)}


def _entry(document: Json, method: str, path: str, operation: Json) -> Entry:
    named: dict[str, Json] = document["components"]["schemas"]

    def opened(schema: Json) -> Json:
        return named[name_in(schema)] if "$ref" in schema else schema

    query = {each["name"]: each for each in operation.get("parameters", []) if each["in"] == "query"}
    needed = {name: each["schema"]["examples"][0] for name, each in query.items() if each["required"]}
    in_query = {"properties": {name: each["schema"] for name, each in query.items()}, "required": list(needed)}
    bodies = operation.get("requestBody", {}).get("content", {})
    takes = [Table("query", in_query)] if query else []
    takes += [Table(media_type, opened(body["schema"])) for media_type, body in bodies.items()]

    gives: dict[str, Table] = {}
    refusals = {}
    for status, response in sorted(operation["responses"].items()):
        for place, content in response["content"].items():
            schema = content.get("schema") or content["x-event-data"]
            members = schema.get("properties", {})
            if status.startswith("4"):
                refusals[status] = schema["allOf"][1]["properties"]["error"]["enum"]
            elif status.startswith("2"):
                place, schema = ("data", members["data"]) if "data" in members else (place, schema)
                # Two statuses with the same content share a table.
                key = jsontext.dumps([place, schema])
                gives[key] = Table(
                    place, opened(schema), f"{gives[key].statuses}, {status}" if key in gives else status
                )

    in_capitals = re.sub(r"\{(\w+)\}", lambda placeholder: placeholder[1].upper(), path)
    url = document["servers"][0]["url"] + in_capitals + ("?" + urlencode(needed, doseq=True) if needed else "")
    return Entry(method, path, operation, takes, list(gives.values()), refusals, _command(method, url, operation))


def _command(method: str, url: str, operation: Json) -> str:
    lines = ["curl " + ("" if method == "GET" else f"-X {method} ") + shlex.quote(url)]
    if "security" not in operation:
        lines.append('-H "Authorization: Bearer $TOKEN"')
    for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
        if media_type == "application/json":
            lines.append("-d " + shlex.quote(jsontext.pretty(body["example"]).replace("\n", "\n  ")))
            continue
        for name, value in body["example"].items():
            is_file = body["schema"]["properties"][name].get("format") == "binary"
            lines.append(f"-F {name}=@FILE" if is_file else "--form-string " + shlex.quote(f"{name}={value}"))
    return " \\\n  ".join(lines)
