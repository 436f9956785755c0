import base64
import time
from functools import reduce
from typing import Annotated, Any, Literal
from urllib.parse import quote_plus, urlencode

from pydantic import AfterValidator, BeforeValidator
from yarl import URL

from toolcrib import isolation
from toolcrib.auth.base import Endpoint, EndpointUrl, NotEmpty, Public, Secret
from toolcrib.auth.credential import Credential
from toolcrib.auth.token_auth import NoToken, TokenAuth
from toolcrib.auth.token_cache import Token
from toolcrib.auth.token_endpoint import read_refusal, read_token
from toolcrib.errors import CallError
from toolcrib.http.client import TRANSIENT_FAILURES, Network, Progress
from toolcrib.http.redirects import follow
from toolcrib.http.request import Request
from toolcrib.http.response import Response
from toolcrib.http.urls import UrlParts, escape_illegal
from toolcrib.messages import Text
from toolcrib.validation import Trimmed

_HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
# Any part of a refusal may be a token, which is made into a pattern. So only a short one is read in place.
_SHORT_REFUSAL = 500


def _joined(value: Any) -> Any:
    return " ".join(value) if isinstance(value, list) and all(isinstance(each, str) for each in value) else value


Scopes = Annotated[
    Trimmed | None, BeforeValidator(_joined), AfterValidator(lambda text: " ".join(text.split()) or None)
]


class OAuth2Auth(TokenAuth):
    """OAuth2's client credentials grant (RFC 6749, 4.4)."""

    label = Text("OAuth2 client")

    type: Literal["oauth2"]
    token_url: Annotated[EndpointUrl, Endpoint(Text("Token URL"))]
    client_id: Annotated[NotEmpty, Public(Text("Client ID"))]
    client_secret: Annotated[NotEmpty, Secret(Text("Client secret"))]
    scope: Annotated[Scopes, Public(Text("Scope"))] = None
    audience: Annotated[Trimmed | None, AfterValidator(lambda text: text or None), Public(Text("Audience"))] = None

    def encoded_secrets(self) -> list[str]:
        """HTTP Basic: form-encoded as RFC 6749, 2.3.1 asks, then as typed if that differs, as many never decode."""
        pair = self.client_id, self.client_secret
        spellings = dict.fromkeys([":".join(map(quote_plus, pair)), ":".join(pair)])
        return [base64.b64encode(spelling.encode()).decode() for spelling in spellings]

    async def fetch_token(self, network: Network, credential: Credential) -> Token:
        requests, known, complaints = self._token_requests(), credential.tokens.way_to_ask, []
        for way in range(len(requests)) if known is None else [known]:
            asked_at = time.monotonic()
            response = await self._ask(network, credential, requests[way])
            owner, size = credential.owner, len(response.content)
            if token := await isolation.run(read_token, response, asked_at, owner=owner, size=size):
                credential.tokens.way_to_ask = way
                return token
            limit = min(_SHORT_REFUSAL, credential.masking_limit)
            complaint, ask_again = await isolation.run(
                read_refusal, response, credential.redactor, owner=owner, size=size, limit=limit
            )
            complaints.append(complaint)
            if not ask_again:
                break
        # Only the way that the endpoint understood gets the real reason, and nothing tells which one that was.
        cause = reduce(
            lambda first, second: Text("%(first)s Asked in another way: %(second)s", first=first, second=second),
            dict.fromkeys(complaints),
        )
        raise NoToken(self.token_origin, cause, response.status == 429 or response.status >= 500, response.headers)

    def _token_requests(self) -> list[Request]:
        """One for each way to present the credentials, likeliest first. The RFC forbids two ways at once."""
        parts = UrlParts.of(self.token_url)
        url = URL(f"{parts.origin}{escape_illegal(str(parts._replace(base='')))}", encoded=True)
        fields = {"grant_type": "client_credentials", "scope": self.scope, "audience": self.audience}
        grant = {name: value for name, value in fields.items() if value}
        standard, *as_typed = (
            Request("POST", url, _HEADERS | {"Authorization": f"Basic {encoded}"}, urlencode(grant).encode())
            for encoded in self.encoded_secrets()
        )
        form = urlencode(grant | {"client_id": self.client_id, "client_secret": self.client_secret})
        return [standard, Request("POST", url, _HEADERS, form.encode()), *as_typed]

    async def _ask(self, network: Network, credential: Credential, request: Request) -> Response:
        try:
            # With a progress of its own, as none of this reaches the API. A POST never follows to another origin.
            return await follow(network, request, Progress(), credential.redact)
        except CallError as error:
            if error.code == "blocked_address":
                raise
            raise NoToken(self.token_origin, error.message, error.code in TRANSIENT_FAILURES) from None
