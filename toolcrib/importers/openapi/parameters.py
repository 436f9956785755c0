"""An OpenAPI operation's parameters, as the path and `request_params` of a tool."""

from typing import Any

from toolcrib import jsontext
from toolcrib.http.headers import CONNECTION_HEADERS
from toolcrib.http.media_types import body_format
from toolcrib.importers.coerce import as_dict, as_flag, as_string, is_header_name, paragraphs
from toolcrib.importers.drafts import Draft, object_schema
from toolcrib.importers.media import allows_json
from toolcrib.importers.messages import left_out
from toolcrib.importers.openapi.paths import match_placeholders, path_keywords
from toolcrib.importers.openapi.repair import examples_of, with_examples, without_secret_examples
from toolcrib.importers.openapi.schemas import Notes, Schemas
from toolcrib.messages import Text, excerpt
from toolcrib.schema.keywords import Schema

_STYLES = {
    "path": ("simple", "label", "matrix"),
    "header": ("simple",),
    "cookie": ("form", "cookie"),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
}


def add_parameters(draft: Draft, parameters: list[dict[str, Any]], schemas: Schemas) -> None:
    by_place: dict[str, dict[str, Any]] = {"path": {}, "query": {}, "header": {}, "cookie": {}}
    for parameter in parameters:
        name, place = as_string(parameter.get("name")).strip(), as_string(parameter.get("in")).strip().lower()
        if place == "querystring" and all(body_format(each) == "form" for each in as_dict(parameter.get("content"))):
            place = "query"
        if place == "header" and name.lower() == "authorization":
            draft.credential = "needed" if as_flag(parameter.get("required")) or draft.scheme else "unknown"
            draft.scheme = draft.scheme or {"type": "api_key", "in": "header", "name": "Authorization"}
        elif place == "header" and name.lower() in CONNECTION_HEADERS | {"content-type", "host"}:
            continue
        elif name and place in by_place and (place in ("path", "query") or is_header_name(name)):
            by_place[place][name] = parameter
        elif place in (*by_place, "querystring"):
            draft.warn(left_out(f"{place}: {name}"))
        else:
            message = Text(
                'The parameter "%(name)s" was left out: "in" is "%(place)s", not query, path, header or cookie.',
                name=excerpt(name, 100),
                place=excerpt(place, 20),
            )
            draft.warn(message)
    match_placeholders(draft, by_place)

    notes, properties, required = Notes(), {}, []
    only_reads = draft.fields["method"] in ("GET", "HEAD")
    for place, named in by_place.items():
        for name, parameter in named.items():
            if name in properties:
                draft.warn(left_out(f"{place}: {name}"))
                continue
            properties[name] = _property(parameter, place, only_reads, schemas, notes)
            if place == "path" or as_flag(parameter.get("required")):
                required.append(name)
    if properties:
        draft.fields["request_params"] = schemas.bundle(object_schema(properties, required), notes, draft)


def parameter_key(place: str, name: str) -> tuple[str, str]:
    """What identifies a parameter. Only a header's name ignores case."""
    return place, name.lower() if place == "header" else name


def style_of(written: dict[str, Any], place: str, notes: Notes) -> Schema:
    found: Schema = {}
    if (style := as_string(written.get("style"))) in _STYLES[place][1:]:
        found["style"] = style
    elif style not in ("", _STYLES[place][0]):
        notes.warnings.append(left_out(f"style: {style}"))
    if (explode := as_flag(written.get("explode"))) is not None:
        found["explode"] = explode
    return found


def _property(parameter: dict[str, Any], place: str, only_reads: bool, schemas: Schemas, notes: Notes) -> Schema:
    """Most parameters are the same in many operations, so each is converted once."""
    if (key := jsontext.dumps([parameter, place, only_reads])) not in schemas.parameters:
        own = Notes()
        schema = _schema(parameter, schemas, own) | style_of(parameter, place, own)
        if place == "path":
            schema |= path_keywords(parameter, schemas.parts(parameter.get("schema", parameter)), only_reads)
        elif place != "query":
            schema["in"] = place
        schemas.parameters[key] = schema, own
    schema, own = schemas.parameters[key]
    schemas.references.count_copy(schema)
    notes.uses |= own.uses
    notes.warnings += own.warnings
    return dict(schema)


def _schema(parameter: dict[str, Any], schemas: Schemas, notes: Notes) -> Schema:
    media_type, media = next(iter(as_dict(parameter.get("content")).items()), ("", None))
    if media_type and allows_json(media_type):
        # A tool cannot encode a parameter as JSON, so the argument is the JSON text itself.
        inner = Notes()
        written = schemas.convert(schemas.references.follow_or_empty(as_dict(media).get("schema")), inner)
        schema = {"type": "string", "description": f"JSON text that fits: {schemas.outline(written, inner)}"}
    else:
        # Without a schema, its keywords are often on the parameter itself, as in Swagger.
        written = as_dict(media).get("schema") or parameter.get("schema", parameter)
        schema = schemas.convert(schemas.without_secret(as_string(parameter.get("name")), written, notes), notes)
    if "schema" in parameter or media_type:
        if description := paragraphs(parameter.get("description")):
            own = schema.get("description", "")
            schema["description"] = own if description in own else paragraphs(description, own)
        schema = with_examples(schema, examples_of(parameter, schemas.references))
    schema = without_secret_examples(as_string(parameter.get("name")), schema)
    return schema | {"deprecated": True} if as_flag(parameter.get("deprecated")) else schema
