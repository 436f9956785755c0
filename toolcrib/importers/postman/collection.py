"""Postman collections, versions 2.0 and 2.1."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from toolcrib import jsontext
from toolcrib.importers.coerce import as_dict, as_flag, as_list, as_string, dicts_in, paragraphs
from toolcrib.importers.drafts import Draft, Source, Unusable, limit_operations
from toolcrib.importers.media import FORM, JSON, MULTIPART
from toolcrib.importers.messages import missing, needs_file
from toolcrib.importers.postman.auth import read_auth
from toolcrib.importers.postman.variables import Variables
from toolcrib.importers.samples.credentials import path_tokens
from toolcrib.importers.samples.request import Field, Sample, read_json, read_pairs
from toolcrib.importers.samples.tools import fill_draft, name_for
from toolcrib.importers.samples.values import VARIABLE
from toolcrib.importers.servers import split_server
from toolcrib.messages import Text
from toolcrib.secrets.detect import is_credential

_LANGUAGES = {"json": JSON, "xml": "application/xml", "html": "text/html", "javascript": "application/javascript"}
# In a path, a variable with such a name is replaced by its value. Any other becomes an argument.
_SETTING = re.compile(r"(?i)version|^ver$|^api$|base|prefix|path$|url$|stage$|env(ironment)?$")


class _Scope(NamedTuple):
    """What a request inherits from the folders around it."""

    variables: Variables
    auth: dict[str, Any]
    has_script: bool

    def within(self, item: dict[str, Any]) -> "_Scope":
        auth = as_dict(as_dict(item.get("request")).get("auth") or item.get("auth"))
        scripts = [as_dict(e.get("script")) for e in dicts_in(item.get("event")) if e.get("listen") == "prerequest"]
        lines = [line for script in scripts for line in as_list(script.get("exec")) or [script.get("exec")]]
        return _Scope(
            Variables(item.get("variable"), self.variables),
            self.auth if auth.get("type") in (None, "inherit") else auth,
            self.has_script or any(as_string(line).strip() for line in lines),
        )


def read_postman(collection: dict[str, Any]) -> Source:
    variables = Variables(None)
    drafts = [
        _draft(item, scope) for item, scope in limit_operations(_requests(collection, _Scope(variables, {}, False)))
    ]
    if drafts:
        # One draft is enough, as the secrets of each are filtered out of all of them.
        drafts[0].secrets += variables.secrets
    return Source("postman", as_string(as_dict(collection.get("info")).get("name")), drafts)


def _requests(item: dict[str, Any], outer: _Scope) -> Iterator[tuple[dict[str, Any], _Scope]]:
    scope = outer.within(item)
    if "request" in item:
        yield item, scope
    for child in dicts_in(item.get("item")):
        yield from _requests(child, scope)


def _draft(item: dict[str, Any], scope: _Scope) -> Draft:
    request = as_dict(item["request"]) or {"url": item["request"]}
    sample = _sample(request, scope.variables)
    name = as_string(item.get("name")).strip()
    # Postman names an unsaved request by its URL, key and all.
    if not name or re.search(r"://|\?\S*=", name[:500]):
        name = name_for(sample.method, sample.path)
    draft = Draft(name)
    draft.fields["description"] = paragraphs(name, _description(request) or _description(item))
    if scope.has_script:
        draft.warn(Text("Its pre-request script is not run."))
    sample.auth = read_auth(scope.auth, scope.variables, draft)
    sample.headers = _headers(request.get("header"), scope.variables)
    with draft.skip_if_unusable():
        body = as_dict(request.get("body"))
        # Postman keeps the body of a request that was changed to a GET, but sends it only when told to.
        if sample.method != "GET" or as_dict(item.get("protocolProfileBehavior")).get("disableBodyPruning"):
            _add_body(sample, {} if as_flag(body.get("disabled")) else body, scope.variables)
        fill_draft(draft, sample)
        if body.get("mode") == "file" and sample.method != "GET":
            raise needs_file()
        if not sample.server + sample.path:
            raise Unusable(missing("url"))
    return draft


def _sample(request: dict[str, Any], variables: Variables) -> Sample:
    url = as_dict(request.get("url"))
    server, rest = _server_and_rest(_raw_url(url) if url else as_string(request.get("url")).strip(), variables)
    path, _, query = rest.partition("#")[0].partition("?")
    sample = Sample(as_string(request.get("method")).strip().upper() or "GET", server, "")

    def in_path(match: re.Match[str]) -> str:
        name, value = match[1].strip(), variables.fill(match[0])
        if not variables.is_secret(name) and value != match[0] and (_SETTING.search(name) or "/" in value):
            return value
        sample.path_fields.append(Field(name.lstrip("$"), value, secret=variables.is_secret(name)))
        return f"{{{name.lstrip('$')}}}"

    sample.path = VARIABLE.sub(in_path, path)
    sample.path_fields += _fields(url.get("variable"), variables)
    written = [{"key": each.key, "value": each.value} for each in read_pairs(query)]
    if listed := dicts_in(url.get("query")):
        # A parameter that is switched off is one that the API takes, so it is offered too.
        written = [
            each | {key: unquote(as_string(each[key])) for key in ("key", "value") if each.get(key)} for each in listed
        ]
    sample.query = _fields(written, variables, optional=True)
    return sample


def _raw_url(url: dict[str, Any]) -> str:
    if raw := as_string(url.get("raw")).strip():
        return raw
    host = ".".join(map(as_string, as_list(url.get("host")) or [url.get("host")]))
    path = "/".join(
        as_string(as_dict(each).get("value", each)) for each in as_list(url.get("path")) or [url.get("path")]
    )
    protocol, port = as_string(url.get("protocol")), as_string(url.get("port"))
    return (protocol and protocol + "://") + host + (port and ":" + port) + (path and "/" + path.lstrip("/"))


def _server_and_rest(raw: str, variables: Variables) -> tuple[str, str]:
    written, rest = split_server(raw)
    server = variables.fill(written).strip()
    origin, inner = split_server(server)
    # The server is shown in the import form, so a key that its variable also holds moves to the path.
    if "?" in inner or path_tokens(inner):
        server, rest = origin, inner + rest
    if server and "://" not in server and not server.startswith(("{{", "/")):
        server = "http://" + server
    return server, rest


def _fields(listed: Any, variables: Variables, optional: bool = False) -> list[Field]:
    """With `optional`, a field that is switched off is kept, unless it is repeated or may be a credential."""
    fields = []
    written = dicts_in(listed)
    enabled = {as_string(each.get("key")) for each in written if not as_flag(each.get("disabled"))}
    for each in written:
        key, value = as_string(each.get("key")).strip(), as_string(each.get("value"))
        field = Field(variables.fill(key), variables.fill(value), _description(each), variables.holds_secret(value))
        if as_flag(each.get("disabled")):
            if not optional or key in enabled or field.secret or is_credential(key, field.value or ""):
                continue
            enabled.add(key)
        elif each.get("value") is None and optional:
            field.value = None
        if key:
            fields.append(field)
    return fields


def _headers(written: Any, variables: Variables) -> list[Field]:
    if isinstance(written, str):
        lines = (line.partition(":") for line in written.splitlines())
        written = [{"key": key, "value": value.strip()} for key, _, value in lines]
    return _fields(written, variables)


def _add_body(sample: Sample, body: dict[str, Any], variables: Variables) -> None:
    mode = as_string(body.get("mode"))
    if mode in ("urlencoded", "formdata"):
        listed = dicts_in(body.get(mode))
        sample.content_type = FORM if mode == "urlencoded" else MULTIPART
        sample.form = _fields([each for each in listed if each.get("type") != "file"], variables, optional=True)
        sample.files = [as_string(each.get("key")) for each in listed if each.get("type") == "file"]
    elif mode == "graphql":
        graphql = as_dict(body.get("graphql"))
        values = read_json(variables.fill(as_string(graphql.get("variables")))) or {}
        sample.text = jsontext.dumps({"query": variables.fill(as_string(graphql.get("query"))), "variables": values})
        sample.content_type = JSON
    elif mode == "raw":
        language = as_string(as_dict(as_dict(body.get("options")).get("raw")).get("language"))
        sample.text = variables.fill(as_string(body.get("raw"))).strip()
        sample.content_type = _LANGUAGES.get(language, "text/plain")


def _description(owner: dict[str, Any]) -> str:
    written = owner.get("description")
    return as_string(as_dict(written).get("content", written))
