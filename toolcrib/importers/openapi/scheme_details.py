"""What a security scheme says beyond the kind of credential: an OAuth audience, or the name of a cookie."""

from typing import Any
from urllib.parse import parse_qs

from toolcrib.importers.coerce import as_dict, as_string, unique_strings
from toolcrib.importers.drafts import Draft
from toolcrib.importers.openapi.references import References

# OpenAPI has no field for it, so descriptions use one of these, or the query of the token URL.
_AUDIENCE = ("audience", "x-audience", "x-audiences")


class SchemeDetails:
    def __init__(self, references: References) -> None:
        document = references.document
        declared = as_dict(document.get("components")).get("securitySchemes") or document.get("securityDefinitions")
        schemes = {name: references.follow_or_empty(each) for name, each in as_dict(declared).items()}
        self._audiences = {name: _audience(scheme, references) for name, scheme in schemes.items()}
        self._cookies = {name: as_string(s.get("name")) for name, s in schemes.items() if s.get("in") == "cookie"}

    def apply(self, draft: Draft) -> set[tuple[str, str]]:
        """Add the audience to the draft's schemes. Returns the place and name of each cookie that is a credential."""
        for name, scheme in draft.named_schemes.items():
            if scheme and scheme["type"] == "oauth2" and self._audiences[name]:
                scheme["audience"] = self._audiences[name]
        return {("cookie", self._cookies[name]) for name in draft.named_schemes if name in self._cookies}


def _audience(scheme: dict[str, Any], references: References) -> str:
    flow = as_dict(as_dict(scheme.get("flows")).get("clientCredentials"))
    for owner in (flow, scheme):
        references.count_copy(token_url := as_string(owner.get("tokenUrl")))
        stated = [owner.get(key) for key in _AUDIENCE] + [parse_qs(token_url.partition("?")[2]).get("audience")]
        for each in stated:
            if values := unique_strings(each if isinstance(each, list) else [each]):
                return values[0]
    return ""
