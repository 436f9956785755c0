"""Building the HTTP request for one call. Nothing here touches the network."""

import time
import uuid
from functools import partial
from typing import Any
from urllib.parse import unquote_plus

from yarl import URL

from toolcrib.arguments.parameters import BODY, PARAMS, Parameter
from toolcrib.arguments.signature import Signature, Values
from toolcrib.caching import cached
from toolcrib.definition.model import Definition
from toolcrib.errors import Refusal, invalid
from toolcrib.http.headers import CONNECTION_HEADERS, GENERATED, check_header_value
from toolcrib.http.request import Request
from toolcrib.http.urls import PLACEHOLDER, UrlParts, escape_illegal
from toolcrib.messages import Text
from toolcrib.request import styles
from toolcrib.request.bodies import encode_body
from toolcrib.schema.normalize import Path
from toolcrib.schema.resolved import ABSENT
from toolcrib.validation import Unacceptable

MAX_REQUEST_BYTES = 32 * 1024 * 1024


class GeneratedValues:
    """The values that are new for each call and the same across its attempts."""

    @cached
    def uuid(self) -> str:
        return str(uuid.uuid4())

    @cached
    def timestamp(self) -> str:
        return str(int(time.time()))

    @cached
    def boundary(self) -> str:
        return uuid.uuid4().hex


class RequestTemplate:
    """All that is the same in every request of a tool. Made from a masked definition, it builds masked requests."""

    def __init__(self, definition: Definition, signature: Signature) -> None:
        self.method, self.signature = definition.method, signature
        # A template travels to side processes, so it keeps the definition only if it needs it.
        self._secret_at = partial(_secret_at, definition) if signature.has_secrets else None
        parts = UrlParts.of(definition.url)
        self.origin = parts.origin
        self._base = str(self.origin)
        self._credentials = _credentials(definition, signature)
        # Odd positions hold the names of placeholders.
        self._path = [
            piece if n % 2 else escape_illegal(piece) for n, piece in enumerate(PLACEHOLDER.split(parts.path or "/"))
        ]

        replaced = {key.lower() for key in self._credentials["query"]}
        own = [escape_illegal("".join(pair)) for pair in parts.pairs if _key(pair[0]) not in replaced]
        added = [f"{styles.escape(key)}={styles.escape(value)}" for key, value in self._credentials["query"].items()]
        self._query = own + added
        self._query_credentials = tuple(
            p for p in self._query if ("query", _key(p.partition("=")[0])) in signature.reserved
        )

        self._headers = {
            name: value for name, value in definition.headers.items() if name.lower() not in CONNECTION_HEADERS
        }
        for name, value in self._credentials["header"].items():
            _set_header(self._headers, name, value)
        self._generated_headers = [name for name, value in self._headers.items() if GENERATED.search(value)]

    def has_path_for(self, values: Values) -> bool:
        return all(key in values[PARAMS] or key in self._credentials["path"] for key in self._path[1::2])

    def build(self, values: Values, generated: GeneratedValues) -> Request:
        try:
            whole = self.signature.with_secrets(values, self._secret_at) if self._secret_at else values
            return self._build(whole, generated)
        except UnicodeEncodeError as error:
            message = Text("Holds a character that %(charset)s cannot encode.", charset=error.encoding)
            raise invalid("invalid_arguments", "", message) from None

    def _build(self, values: Values, generated: GeneratedValues) -> Request:
        headers = dict(self._headers)
        for name in self._generated_headers:
            headers[name] = GENERATED.sub(lambda match: getattr(generated, match[1]), headers[name])
        query = list(self._query)
        parameters = self.signature.parts[PARAMS].parameters
        for key, value in values[PARAMS].items():
            parameter = parameters.get(key) or Parameter(key, "query")
            if parameter.place == "query":
                for name, text in styles.pairs(parameter, value):
                    self._guard_credential(PARAMS, key, "query", name)
                    query.append(f"{styles.escape(name)}={text}")
            elif parameter.place == "header" and value is not None:
                _set_header(headers, key, self._header_value(parameter, value))
        path = self._path[0] if len(self._path) == 1 else self._fill_path(values[PARAMS])
        url = URL(f"{self._base}{path}?{'&'.join(query)}" if query else self._base + path, encoded=True)
        body = self._body(values[BODY])
        content = None if body is ABSENT else self._encode(body, headers, generated)
        # Defaults that are filled into each item of a list can make far more than was given.
        if len(content or b"") + sum(map(len, query)) > MAX_REQUEST_BYTES:
            raise invalid("invalid_arguments", "", Text("The request would be larger than 32 MiB."))
        return Request(self.method, url, headers, content, self._query_credentials)

    def _refuse(self, part: str, key: str, message: str) -> Refusal:
        return invalid("invalid_arguments", self.signature.name_of(part, key), message)

    def _guard_credential(self, part: str, key: str, place: str, name: str) -> None:
        # Many servers read `key[]` as `key`.
        if {(place, name.lower()), (place, name.partition("[")[0].lower())} & self.signature.reserved:
            raise self._refuse(part, key, Text("An argument cannot set a credential."))

    def _header_value(self, parameter: Parameter, value: Any) -> str:
        text = styles.joined(parameter, value, str)
        try:
            check_header_value(text)
        except Unacceptable as error:
            raise self._refuse(PARAMS, parameter.key, error.message) from None
        text.encode()
        return text

    def _fill_path(self, params: dict[str, Any]) -> str:
        pieces = list(self._path)
        for position in range(1, len(pieces), 2):
            key = pieces[position]
            if key in self._credentials["path"]:
                pieces[position] = styles.escape(self._credentials["path"][key]).replace("%3A", ":")
                continue
            if key not in params:
                raise self._refuse(PARAMS, key, Text("Required."))
            pieces[position] = styles.joined(self.signature.parts[PARAMS].parameters[key], params[key])
            if pieces[position] in ("", ".", ".."):
                raise self._refuse(PARAMS, key, Text('A path value must not be empty, "." or "..".'))
        return "".join(pieces)

    def _body(self, members: dict[str, Any]) -> Any:
        signature, credentials = self.signature, self._credentials["body"]
        if signature.whole_body:
            body = members.get("body", {} if credentials else ABSENT)
        elif members or credentials or (signature.has_body and self.method not in ("GET", "DELETE")):
            body = members
        else:
            return ABSENT
        if not credentials:
            return body
        for name in body:
            self._guard_credential(BODY, "body" if signature.whole_body else name, "body", name)
        return body | credentials

    def _encode(self, body: Any, headers: dict[str, str], generated: GeneratedValues) -> bytes:
        name = next((name for name in headers if name.lower() == "content-type"), "Content-Type")
        declared = {} if self.signature.whole_body else self.signature.parts[BODY].parameters
        content, headers[name] = encode_body(
            body, headers.get(name) or "application/json", declared, lambda: generated.boundary
        )
        return content


def _key(escaped: str) -> str:
    return unquote_plus(escaped).lower()


def _set_header(headers: dict[str, str], name: str, value: str) -> None:
    for other in [other for other in headers if other.lower() == name.lower()]:
        del headers[other]
    headers[name] = value


def _secret_at(definition: Definition, path: Path) -> str:
    found: Any = getattr(definition, str(path[0]))
    for key in path[1:]:
        found = found[int(key) if isinstance(found, list) else key]
    return str(found)


def _credentials(definition: Definition, signature: Signature) -> dict[str, dict[str, str]]:
    """By place and name, the secrets that the auth settings and the schemas add to each request."""
    credentials: dict[str, dict[str, str]] = {"path": {}, "query": {}, "header": {}, "body": {}}
    for part in signature.parts.values():
        for parameter, path in part.credentials.items():
            credentials[parameter.place][parameter.key] = _secret_at(definition, path)
    if placement := definition.auth.placement():
        credentials[placement.place][placement.name] = placement.value
    return credentials
