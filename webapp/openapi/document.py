"""Building the OpenAPI document from the routes."""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable
from http import HTTPStatus
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from flask import Flask, current_app, request
from werkzeug.routing import Rule

from servicekit.protocol import status_of
from toolcrib import __version__
from toolcrib.errors import Refusal
from webapp.api import Bare, EventStream, PlainText, Success
from webapp.errors import Failure
from webapp.openapi.operations import Body, Multipart, Operation
from webapp.openapi.schemas import Json, Schemas
from webapp.settings import current_settings

_BEHIND_TOKEN = "/api/user/"
_PLACEHOLDER = re.compile(r"<(?:[^<>]*:)?(\w+)>")
_INTRODUCTION = (
    "Turn any HTTP API into a tool for LLM agents. Messages follow `Accept-Language`, in English or Chinese. "
    "Times are UTC. In a request, `null` means absent and an unknown key is refused. Another user's record is a 404."
)


def current_document() -> Json:
    """Built on first use, since most processes are never asked for it."""
    if "openapi" not in current_app.extensions:
        current_app.extensions["openapi"] = build_document(current_app)
    document: Json = current_app.extensions["openapi"]
    return document | {"servers": [{"url": current_settings().site.public_url or request.url_root.rstrip("/")}]}


def build_document(app: Flask) -> Json:
    """Raises TypeError for a route that does not describe itself."""
    schemas = Schemas()
    paths: defaultdict[str, Json] = defaultdict(dict)
    # Logging in comes first. The rest keep the order in which they were written.
    for rule in sorted(app.url_map.iter_rules(), key=lambda rule: not rule.rule.startswith("/api/auth/")):
        if rule.rule.startswith("/api/"):
            for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"}):
                described = _operation(rule, method, app.view_functions[rule.endpoint], schemas)
                paths[_PLACEHOLDER.sub(r"{\1}", rule.rule)][method.lower()] = described
    token = {"type": "http", "scheme": "bearer", "bearerFormat": "JWT", "description": "From `/api/auth/login`."}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Toolcrib", "version": __version__, "description": _INTRODUCTION},
        "security": [{"access_token": []}],
        "paths": dict(paths),
        "components": {"securitySchemes": {"access_token": token}, "schemas": dict(sorted(schemas.named.items()))},
    }


def _operation(rule: Rule, method: str, view: Callable[..., Any], schemas: Schemas) -> Json:
    operation: Operation | None = getattr(view, "operation", None)
    if operation is None:
        raise TypeError(f"{method} {rule.rule} is not described. See webapp/openapi/operations.py.")
    summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
    described = {
        "operationId": operation.id,
        "tags": [re.sub("^/api/(user/)?", "", rule.rule).partition("/")[0]],
        "summary": summary,
        "description": description.replace("\n", " "),
        "parameters": _parameters(rule, operation, schemas),
        "requestBody": operation.body and _request_body(operation.body, schemas),
        "responses": _successes(view, schemas) | _failures(rule, method, operation, schemas),
    }
    security: Json = {} if rule.rule.startswith(_BEHIND_TOKEN) else {"security": []}
    return {key: value for key, value in described.items() if value} | security


def _parameters(rule: Rule, operation: Operation, schemas: Schemas) -> list[Json]:
    query = schemas.unnamed(operation.query) if operation.query else {}
    return [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in _PLACEHOLDER.findall(rule.rule)
    ] + [
        {"name": name, "in": "query", "required": name in query.get("required", ()), "schema": schema}
        for name, schema in query.get("properties", {}).items()
    ]


def _request_body(body: Body | Multipart, schemas: Schemas) -> Json:
    if isinstance(body, Multipart):
        media_type, schema, required = "multipart/form-data", schemas.of_form(body.shapes), True
    else:
        schema = schemas.of_changes(body.model) if body.partial else schemas.of(body.model)
        media_type, required = "application/json", not body.optional
    return {"required": required, "content": {media_type: {"schema": schema, "example": body.example}}}


def _successes(view: Callable[..., Any], schemas: Schemas) -> Json:
    returned = get_type_hints(view, include_extras=True).get("return")
    responses: Json = {}
    for reply in get_args(returned) if get_origin(returned) in (Union, UnionType) else [returned]:
        kind: Any = get_origin(reply) or reply
        if not (kind is PlainText or (get_args(reply) and issubclass(kind, Success | Bare | EventStream))):
            raise TypeError(f"{view.__module__}.{view.__name__} must return one of the typed replies of webapp/api.py.")
        status = HTTPStatus(kind.default_status)
        response = responses.setdefault(str(status.value), {"description": status.phrase, "content": {}})
        response["content"][kind.default_mimetype] = _content(kind, *map(schemas.of, get_args(reply)))
    return responses


def _content(kind: type, schema: Json | None = None) -> Json:
    if issubclass(kind, Success):
        members = {"success": {"type": "boolean", "const": True}, "data": schema, "message": {"type": "string"}}
        return {"schema": {"type": "object", "properties": members, "required": list(members)}}
    if kind is EventStream:
        # OpenAPI 3.1 has no keyword for the events of a stream.
        return {"x-event-data": schema}
    return {"schema": {"type": "string"} if schema is None else schema}


def _failures(rule: Rule, method: str, operation: Operation, schemas: Schemas) -> Json:
    usual = {
        "invalid_arguments": operation.query,
        "bad_request": True,
        "unauthorized": rule.rule.startswith(_BEHIND_TOKEN),
        "forbidden": method != "GET",
        "not_found": rule.arguments,
        "too_large": operation.body,
    }
    by_status = defaultdict(list)
    for code in dict.fromkeys([*operation.refusals, *(code for code, applies in usual.items() if applies)]):
        by_status[status_of(Refusal(code, ""))].append(code)
    failure = schemas.of(Failure)

    def response(description: str, schema: Json) -> Json:
        return {"description": description, "content": {"application/json": {"schema": schema}}}

    return {
        str(status): response(
            HTTPStatus(status).phrase, {"allOf": [failure, {"properties": {"error": {"enum": codes}}}]}
        )
        for status, codes in sorted(by_status.items())
    } | {"5XX": response("The server, its database, the Agent Manager, the agent or its model failed.", failure)}
