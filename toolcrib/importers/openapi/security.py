"""Which credential an OpenAPI or Swagger operation asks for."""

from typing import Any
from urllib.parse import parse_qs

from toolcrib.importers.coerce import as_dict, as_list, as_string, dicts_in, unique_strings
from toolcrib.importers.drafts import Draft
from toolcrib.importers.messages import second_credential, unsupported_scheme
from toolcrib.importers.openapi.parameters import parameter_key
from toolcrib.importers.openapi.references import References

# OpenAPI has no field for it, so descriptions use one of these, or the query of the token URL.
_AUDIENCE = ("audience", "x-audience", "x-audiences")


class Security:
    def __init__(self, document: dict[str, Any], references: References) -> None:
        declared = as_dict(document.get("components")).get("securitySchemes") or document.get("securityDefinitions")
        written = {name: references.follow_or_empty(each) for name, each in as_dict(declared).items()}
        self._schemes = {name: _auth(each, references) for name, each in written.items()}
        self._cookies = {name: as_string(s.get("name")) for name, s in written.items() if s.get("in") == "cookie"}
        self._general, self._references = document.get("security"), references
        self.has_schemes = bool(written or self._general)
        # By the name of an OAuth scheme, the scopes that the operations ask for.
        self._scopes: dict[str, dict[str, None]] = {}

    def apply(self, operation: dict[str, Any], draft: Draft) -> set[tuple[str, str]]:
        """Record in the draft which credential the operation needs. Returns the place and name of each credential."""
        own = operation.get("security")
        options = dicts_in(own if isinstance(own, list) else self._general)
        self._references.count_steps(sum(1 + len(option) for option in options))
        if isinstance(own, list) and not any(options):
            draft.credential = "none"
        elif options and all(options):
            draft.credential = "needed"
        draft.named_schemes = {name: self._schemes.get(name) for option in options for name in option}
        usable = [option for option in options if option and all(map(self._schemes.get, option))]
        # A tool has one credential, so the option with the fewest is best.
        chosen = min(usable or list(filter(None, options)), key=len, default={})
        for name, scopes in chosen.items():
            self._references.count_steps(len(as_list(scopes)))
            if not self._schemes.get(name):
                draft.warn(unsupported_scheme(name))
            elif draft.scheme:
                draft.warn(second_credential(name))
            else:
                draft.scheme = self._schemes[name]
                self._scopes.setdefault(name, {}).update(dict.fromkeys(map(as_string, as_list(scopes))))
        schemes = [self._schemes.get(name) or {} for name in chosen]
        cookies = {("cookie", self._cookies[name]) for name in draft.named_schemes if name in self._cookies}
        return cookies | {parameter_key(each["in"], each["name"]) for each in schemes if "in" in each}

    def complete_schemes(self) -> dict[str, Any] | None:
        """Add the scopes that the operations asked for. If no operation uses a scheme, return the first declared."""
        for name, scopes in self._scopes.items():
            if scopes and (scheme := self._schemes[name]) and scheme["type"] == "oauth2":
                scheme["scope"] = " ".join(scopes)
        return None if self._scopes else next(filter(None, self._schemes.values()), None)


def _auth(scheme: dict[str, Any], references: References) -> dict[str, Any] | None:
    kind, name, place = (as_string(scheme.get(key)).strip() for key in ("type", "name", "in"))
    kind = (as_string(scheme.get("scheme")) if kind.lower() == "http" else kind).lower()
    if kind in ("basic", "bearer"):
        return {"type": kind}
    if kind == "apikey" and name:
        if place.lower() == "cookie":
            return {"type": "api_key", "in": "header", "name": "Cookie"}
        return {"type": "api_key", "in": "query" if place.lower() == "query" else "header", "name": name}
    flow = scheme if scheme.get("flow") == "application" else as_dict(scheme.get("flows")).get("clientCredentials")
    if kind == "oauth2" and isinstance(flow, dict):
        references.count_copy(token_url := as_string(flow.get("tokenUrl")))
        in_url = parse_qs(token_url.partition("?")[2]).get("audience")
        stated = [*map(flow.get, _AUDIENCE), in_url, *map(scheme.get, _AUDIENCE)]
        audiences = [value for each in stated for value in unique_strings(as_list(each)[:1] or [each])]
        # A relative one stays relative, so that it follows the base URL.
        if token_url and not token_url.startswith(("/", ".")) and "://" not in token_url:
            token_url = "./" + token_url
        return {"type": "oauth2", "token_url": token_url} | ({"audience": audiences[0]} if audiences else {})
    return {"type": "bearer"} if kind in ("oauth2", "openidconnect") else None
