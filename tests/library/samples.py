"""Calling a tool that was imported from a sample, and comparing what the API received."""

import email
import email.policy
import json
from decimal import Decimal
from urllib.parse import parse_qsl, unquote
from xml.etree.ElementTree import canonicalize

from toolcrib.tool import Tool

# Each client sets these for itself, unless it is told otherwise.
_OWN_HEADERS = {"host", "accept-encoding", "connection", "content-length", "expect"}


def shown(tool):
    """The schema that a model gets."""
    return Tool.read(tool.definition).signature.input_schema


def examples(tool):
    """The arguments that the test form opens with."""
    schema = shown(tool)
    return {name: schema["properties"][name]["examples"][0] for name in schema.get("required", []) if has(schema, name)}


def has(schema, name):
    return "examples" in schema["properties"][name]


def parts(seen):
    head = f"Content-Type: {seen.headers['Content-Type']}\r\n\r\n".encode()
    return [
        (
            part.get_param("name", header="content-disposition"),
            part.get_filename(),
            part.get_content_type(),
            _content(part.get_payload(decode=True), part.get_content_type()),
        )
        for part in email.message_from_bytes(head + seen.body, policy=email.policy.HTTP).iter_parts()
    ]


def meaning(seen, ignored=()):
    """A request without what no server depends on: the order of keys, the spelling of escapes, a boundary."""
    headers = {name.lower(): ", ".join(seen.headers.get_all(name)) for name in seen.headers}
    headers = {name: value for name, value in headers.items() if name not in {*_OWN_HEADERS, *ignored}}
    if "cookie" in headers:
        headers["cookie"] = sorted(each.strip() for each in headers["cookie"].split(";"))
    content_type = headers.get("content-type", "")
    if content_type.startswith("multipart/"):
        headers["content-type"], body = content_type.partition(";")[0], sorted(parts(seen), key=lambda part: part[0])
    else:
        body = _content(seen.body, content_type)
    query = _pairs(seen.target.partition("?")[2])
    return {"method": seen.method, "path": unquote(seen.path), "query": query, "headers": headers, "body": body}


def _content(body, content_type):
    if "urlencoded" in content_type and b"=" in body:
        return _pairs(body.decode("latin-1"))
    if "xml" in content_type:
        return canonicalize(body.decode(), strip_text=True)
    try:
        return repr(_sorted(json.loads(body, parse_float=lambda text: Decimal(text).normalize())))
    except ValueError:
        return body


def _sorted(value):
    return {key: _sorted(value[key]) for key in sorted(value)} if isinstance(value, dict) else value


def _pairs(text):
    return sorted(parse_qsl(text, keep_blank_values=True, encoding="latin-1"), key=lambda pair: pair[0])
