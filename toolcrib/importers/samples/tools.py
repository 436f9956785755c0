"""The tool that a sample request suggests: its credential in `auth`, and each other value fixed or an argument."""

import re
from dataclasses import replace
from urllib.parse import quote, unquote

from toolcrib.http.urls import MAX_URL_LENGTH, PLACEHOLDER
from toolcrib.importers.coerce import as_dict
from toolcrib.importers.drafts import Draft, operation_name
from toolcrib.importers.samples.arguments import Arguments, constant, fix_selectors
from toolcrib.importers.samples.bodies import Body
from toolcrib.importers.samples.credentials import secrets_in_url, take_credentials
from toolcrib.importers.samples.graphql import graphql_properties
from toolcrib.importers.samples.headers import add_headers, take_cookies
from toolcrib.importers.samples.request import Field, Sample
from toolcrib.importers.samples.values import VARIABLE
from toolcrib.messages import Text, excerpt
from toolcrib.names import unique
from toolcrib.schema.keywords import Schema
from toolcrib.secrets.detect import looks_random

_PATH_PARAMETER = re.compile(r'\{\{?([^{}/",]+)\}\}?|<([\w-]+)>|(?<=/):([A-Za-z_][\w-]*)|[{}]')
_SLOTS = {
    "header": "headers.{}",
    "query": "url.query.{}",
    "path": "request_params.properties.{}.const",
    "body": "request_body.properties.{}.const",
}


def name_for(method: str, path: str) -> str:
    return operation_name(method, unquote(path[:MAX_URL_LENGTH]), list(map(unquote, secrets_in_url(path))))


def fill_draft(draft: Draft, sample: Sample) -> None:
    # A path that is cut here is still too long for the check that follows.
    sample.path = _PATH_PARAMETER.sub(_placeholder, sample.path[: 2 * MAX_URL_LENGTH])
    body, cookies = Body(sample, draft), take_cookies(sample)
    others = take_credentials(sample, body.members, draft)
    draft.server = sample.server
    draft.fields |= {"method": sample.method, "headers": {f.key: f.value for place, f in others if place == "header"}}
    if overruled := {_SLOTS[place].format(field.key): True for place, field in others if field.secret}:
        # Only their variables say that these are secrets, which a tool could not guess.
        draft.fields["secrets"] = overruled

    for key in filter(VARIABLE.search, (each.key for each in (*sample.query, *body.members))):
        draft.warn(
            Text('The key "%(key)s" holds a variable that has no value, and is sent as it is.', key=excerpt(key, 100))
        )

    # No argument could send a key without a value, or bytes that are not UTF-8.
    in_url = [each for place, each in others if place == "query"] + [f for f in sample.query if not _is_pair(f)]
    draft.secrets += [each.key for each in in_url if each.value is None and looks_random(each.key)]
    _add_parameters(draft, sample, cookies, {f.key: constant(f.value) for place, f in others if place == "path"})
    draft.path = sample.path + ("?" + "&".join(map(_escaped, in_url)) if in_url else "")

    credentials = {field.key: constant(field.value) for place, field in others if place == "body"}
    if (schema := body.schema(credentials, as_dict(draft.scheme).get("in") == "body")) is not None:
        draft.fields["request_body"] = schema
    if body.content_type:
        draft.fields["headers"]["Content-Type"] = body.content_type


def _placeholder(match: re.Match[str]) -> str:
    return f"{{{match[match.lastindex].strip()}}}" if match.lastindex else quote(match[0])


def _is_pair(field: Field) -> bool:
    return field.value is not None and field.is_text


def _escaped(field: Field) -> str:
    texts = [field.key] if field.value is None else [field.key, field.value]
    return "=".join(
        quote(text, safe="/:,@", errors="replace" if field.is_text else "surrogateescape") for text in texts
    )


def _add_parameters(draft: Draft, sample: Sample, cookies: list[Field], credentials: dict[str, Schema]) -> None:
    arguments, query = Arguments(draft.secrets), list(filter(_is_pair, sample.query))
    taken = {each.key for each in (*query, *cookies, *sample.headers)} - credentials.keys()
    arguments.add_fields(_path_fields(draft, sample, taken), known=credentials)
    fix_selectors(query, in_query=True)
    arguments.add_fields(query, known=graphql_properties({each.key: each.value for each in query}, draft))
    arguments.add_fields(cookies, "cookie")
    add_headers(sample, arguments, draft)
    if arguments.properties:
        draft.fields["request_params"] = arguments.schema()


def _path_fields(draft: Draft, sample: Sample, taken: set[str]) -> list[Field]:
    """A field for each placeholder of the path. One whose name is taken is renamed, in the path too."""
    samples = {each.key: each for each in sample.path_fields}
    fields = []
    for name in dict.fromkeys(PLACEHOLDER.findall(sample.path)):
        if (draft.auth.get("in"), draft.auth.get("name")) != ("path", name):
            key = unique(f"path_{name}", taken) if name in taken else name
            sample.path = sample.path.replace(f"{{{name}}}", f"{{{key}}}")
            field = samples.get(name, Field(name, ""))
            fields.append(replace(field, key=key, value=field.value or "{{value}}"))
    return fields
