"""Swagger 2.0's servers, parameters and bodies, converted to their OpenAPI 3 form."""

from typing import Any

from toolcrib.http.media_types import body_format
from toolcrib.importers.coerce import as_dict, as_flag, as_string, unique_strings
from toolcrib.importers.media import FORM, JSON, MULTIPART
from toolcrib.importers.openapi.repair import is_file

_STYLES = {"csv": "form", "multi": "form", "ssv": "spaceDelimited", "pipes": "pipeDelimited"}


def server_of(document: dict[str, Any], operation: dict[str, Any]) -> str:
    host, path = as_string(document.get("host")).strip(" /"), as_string(document.get("basePath")).strip(" /")
    schemes = unique_strings(operation.get("schemes") or document.get("schemes"))
    if host and "://" not in host:
        host = f"{'http' if 'http' in schemes and 'https' not in schemes else 'https'}://{host}"
    return f"{host}/{path}".rstrip("/")


def upgrade(parameters: list[dict[str, Any]], consumes: Any) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The parameters, and the request body that some of them make up."""
    stated = (each for each in parameters if as_string(each.get("name")).lower() == "content-type")
    header = next((each for each in stated if each.get("in") == "header"), {})
    media_types = unique_strings(consumes or header.get("enum") or [header.get("default")])
    forms = {body_format(each) for each in media_types} & {"form", "multipart"}
    bodies = [each for each in parameters if each.get("in") == "body"]
    fields = [each for each in parameters if each.get("in") == "formData"]
    others = [_with_schema(each) for each in parameters if each.get("in") not in ("body", "formData")]
    # Springfox writes the parts of a multipart body as body parameters.
    if "multipart" in forms and (fields or any(is_file(as_dict(each.get("schema")), raw=True) for each in bodies)):
        bodies, fields = [], bodies + fields
    if bodies:
        # Many descriptions list the form types for the whole API, though a body parameter is never a form.
        usable = [each for each in media_types if body_format(each) not in forms] or [JSON]
        body = bodies[-1] | {"content": {each: {"schema": bodies[-1].get("schema")} for each in usable}}
        # No place in a tool is left for the rest, so they get a warning as parameters.
        return others + fields + bodies[:-1], body
    named = {as_string(each.get("name")): _with_schema(each) for each in fields}
    schema = {
        "properties": {name: field["schema"] for name, field in named.items()},
        "required": [name for name, field in named.items() if as_flag(field.get("required"))],
    }
    media_type = MULTIPART if forms == {"multipart"} else FORM
    return others, {"content": {media_type: {"schema": schema, "encoding": named}}} if named else {}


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
