"""Babel extractors, named in babel.cfg, for the texts that are not marked as messages in the source."""

import json
from collections.abc import Iterable
from typing import IO, Any

from flask import Flask

from webapp.app import add_routes
from webapp.openapi.document import build_document
from webapp.openapi.outline import entries_by_tag, shapes_linked_from

# A line number, a function's name, the text, and comments for the translator.
Message = tuple[int, None, str, list[str]]


def reference(*_: Any, **_options: Any) -> list[Message]:
    """The docstrings and field descriptions that the API reference shows."""
    app = Flask("webapp")
    add_routes(app)
    document: dict[str, Any] = build_document(app) | {"servers": [{"url": ""}]}
    groups = entries_by_tag(document)
    entries = [entry for group in groups.values() for entry in group]
    schemas = [table.schema for entry in entries for table in entry.takes + entry.gives]
    schemas += shapes_linked_from(groups, document["components"]["schemas"]).values()
    members = [member for schema in schemas for member in schema.get("properties", {}).values()]
    return _messages([*(entry.operation for entry in entries), *members])


def example(file: IO[bytes], *_: Any, **_options: Any) -> list[Message]:
    """Each description in an example tool."""
    objects: list[dict[str, Any]] = []
    json.load(file, object_hook=objects.append)
    return _messages(objects)


def _messages(objects: Iterable[dict[str, Any]]) -> list[Message]:
    return [(1, None, each[key], []) for each in objects for key in ("summary", "description") if each.get(key)]
