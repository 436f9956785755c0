"""Swagger 2.0's servers, parameters and bodies, converted to their OpenAPI 3 form."""

from typing import Any

from toolcrib.importers.coerce import as_flag, as_string, unique_strings
from toolcrib.importers.media import FORM, MULTIPART

_STYLES = {"csv": "form", "multi": "form", "ssv": "spaceDelimited", "pipes": "pipeDelimited"}


def server_of(document: dict[str, Any], operation: dict[str, Any]) -> str:
    host, path = as_string(document.get("host")).strip(" /"), as_string(document.get("basePath")).strip(" /")
    schemes = unique_strings(operation.get("schemes") or document.get("schemes"))
    if host and "://" not in host:
        host = f"{'http' if 'http' in schemes and 'https' not in schemes else 'https'}://{host}"
    return f"{host}/{path}".rstrip("/")


def upgrade(parameters: list[dict[str, Any]], consumes: Any) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The parameters, and the request body that some of them make up."""
    media_types = unique_strings(consumes)
    others, fields, body = [], {}, {}
    for parameter in parameters:
        if parameter.get("in") == "body":
            # Many descriptions list the form types for the whole API, though a body parameter is never a form.
            usable = [each for each in media_types if each not in (FORM, MULTIPART)] or ["application/json"]
            body = parameter | {"content": {each: {"schema": parameter.get("schema")} for each in usable}}
        elif parameter.get("in") == "formData":
            fields[as_string(parameter.get("name"))] = _with_schema(parameter)
        else:
            others.append(_with_schema(parameter))
    if fields and not body:
        schema = {
            "properties": {name: field["schema"] for name, field in fields.items()},
            "required": [name for name, field in fields.items() if as_flag(field.get("required"))],
        }
        is_multipart = MULTIPART in media_types and FORM not in media_types
        body = {"content": {MULTIPART if is_multipart else FORM: {"schema": schema, "encoding": fields}}}
    return others, body


def _with_schema(parameter: dict[str, Any]) -> dict[str, Any]:
    if "schema" in parameter or "content" in parameter:
        return {"schema": {}} | parameter
    upgraded = {key: parameter.get(key) for key in ("name", "in", "required")}
    upgraded["schema"] = parameter | {"example": parameter.get("x-example", parameter.get("example"))}
    if parameter.get("type") == "array":
        written = as_string(parameter.get("collectionFormat")) or "csv"
        if written != "csv" or parameter.get("in") in ("query", "formData"):
            upgraded |= {"style": _STYLES.get(written, written), "explode": written == "multi"}
    return upgraded
