"""An OpenAPI operation's parameters, as the path and `request_params` of a tool."""

import re
from typing import Any

from toolcrib import jsontext
from toolcrib.http.headers import CONNECTION_HEADERS
from toolcrib.http.urls import PLACEHOLDER
from toolcrib.importers.coerce import as_dict, as_flag, as_string, is_header_name, paragraphs
from toolcrib.importers.drafts import Draft, object_schema
from toolcrib.importers.media import kind_of
from toolcrib.importers.messages import left_out
from toolcrib.importers.openapi.repair import MAX_EXAMPLES, with_examples
from toolcrib.importers.openapi.schemas import Notes, Schemas
from toolcrib.messages import Text, excerpt
from toolcrib.names import unique
from toolcrib.schema.normalize import Schema

_STYLES = {
    "path": ("simple", "label", "matrix"),
    "header": ("simple",),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
}


def add_parameters(draft: Draft, parameters: list[dict[str, Any]], schemas: Schemas) -> None:
    by_place: dict[str, dict[str, Any]] = {"path": {}, "query": {}, "header": {}}
    for parameter in parameters:
        name, place = as_string(parameter.get("name")).strip(), as_string(parameter.get("in")).strip().lower()
        if place == "querystring" and all(kind_of(each) == "form" for each in as_dict(parameter.get("content"))):
            place = "query"
        if place == "header" and name.lower() == "authorization":
            draft.credential = "needed" if as_flag(parameter.get("required")) or draft.scheme else "unknown"
            draft.scheme = draft.scheme or {"type": "api_key", "in": "header", "name": "Authorization"}
        elif place == "header" and name.lower() in CONNECTION_HEADERS | {"content-type", "host"}:
            continue
        elif name and place in by_place and (place != "header" or is_header_name(name)):
            by_place[place][name] = parameter
        elif place in (*by_place, "cookie", "querystring"):
            draft.warn(left_out(f"{place}: {name}"))
        else:
            message = Text(
                'The parameter "%(name)s" was left out: "in" is "%(place)s", not query, path or header.',
                name=excerpt(name, 100),
                place=excerpt(place, 20),
            )
            draft.warn(message)
    _match_placeholders(draft, by_place)

    notes, properties, required = Notes(), {}, []
    for place, named in by_place.items():
        for name, parameter in named.items():
            if name in properties:
                draft.warn(left_out(f"{place}: {name}"))
                continue
            properties[name] = _schema(parameter, schemas, notes) | style_of(parameter, place, draft)
            if place == "header":
                properties[name]["in"] = "header"
            if place == "path" or as_flag(parameter.get("required")):
                required.append(name)
    if properties:
        draft.fields["request_params"] = schemas.bundle(object_schema(properties, required), notes, draft)


def parameter_key(place: str, name: str) -> tuple[str, str]:
    """What identifies a parameter. Only a header's name ignores case."""
    return place, name.lower() if place == "header" else name


def style_of(written: dict[str, Any], place: str, draft: Draft) -> Schema:
    found: Schema = {}
    if (style := as_string(written.get("style"))) in _STYLES[place][1:]:
        found["style"] = style
    elif style not in ("", _STYLES[place][0]):
        draft.warn(left_out(f"style: {style}"))
    if (explode := as_flag(written.get("explode"))) is not None:
        found["explode"] = explode
    return found


def _match_placeholders(draft: Draft, by_place: dict[str, dict[str, Any]]) -> None:
    """Make the path's placeholders and its parameters agree."""
    # A fragment only tells apart the operations that share a path.
    path, _, query = draft.path.partition("#")[0].partition("?")
    declared, used = by_place["path"], {}
    fixed = []
    for pair in filter(None, query.split("&")):
        key, _, value = pair.partition("=")
        if PLACEHOLDER.fullmatch(value):
            by_place["query"].setdefault(key, declared.pop(value[1:-1], {}))
        elif key not in by_place["query"]:
            fixed.append(pair)
    others = by_place["query"].keys() | by_place["header"].keys()

    def placeholder(match: re.Match[str]) -> str:
        # Some generators add a pattern, as in {name=projects/*} or {id:[0-9]+}.
        name = match[1] if match[1] in declared else re.split("[=:]", match[1])[0].strip("+* ") or "value"
        key = unique(f"path_{name}", others) if name in others else name
        used[key] = (name, declared.get(name, {"schema": {"type": "string"}}))
        return f"{{{key}}}"

    path = re.sub(r"(?<=/):(\w+)", lambda match: f"{{{match[1]}}}" if match[1] in declared else match[0], path)
    draft.path = re.sub(r"\{+([^{}]+)\}+", placeholder, path) + ("?" + "&".join(fixed) if fixed else "")
    by_place["path"] = {key: parameter for key, (_, parameter) in used.items()}
    placed = {name for name, _ in used.values()}
    draft.warn(*(left_out(f"path: {name}") for name in declared if name not in placed))


def _schema(parameter: dict[str, Any], schemas: Schemas, notes: Notes) -> Schema:
    media_type, media = next(iter(as_dict(parameter.get("content")).items()), ("", None))
    if media_type and kind_of(media_type) == "json":
        # A tool cannot encode a parameter as JSON, so the argument is the JSON text itself.
        written = schemas.convert(schemas.references.follow_or_empty(as_dict(media).get("schema")), Notes())
        schema = {"type": "string", "description": f"JSON text that fits: {excerpt(jsontext.dumps(written), 1000)}"}
    else:
        # Without a schema, its keywords are often on the parameter itself, as in Swagger.
        written = as_dict(media).get("schema") or parameter.get("schema", parameter)
        schema = schemas.convert(schemas.without_secret(as_string(parameter.get("name")), written, notes), notes)
    if "schema" in parameter or media_type:
        if description := paragraphs(parameter.get("description")):
            own = schema.get("description", "")
            schema["description"] = own if description in own else paragraphs(description, own)
        named = list(as_dict(parameter.get("examples")).values())[:MAX_EXAMPLES]
        values = [each.get("value", each.get("dataValue")) for each in map(schemas.references.follow_or_empty, named)]
        schemas.references.count_copy(values)
        schema = with_examples(schema, [parameter.get("example"), *values])
    return schema | {"deprecated": True} if as_flag(parameter.get("deprecated")) else schema
