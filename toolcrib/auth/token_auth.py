"""The base of the kinds that first fetch a token, and then send it with each request."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from toolcrib.auth.base import AuthKind, Placement
from toolcrib.auth.credential import Credential
from toolcrib.auth.token_cache import Token
from toolcrib.errors import CallError
from toolcrib.http.client import Network, Progress, Sender
from toolcrib.http.request import Request
from toolcrib.http.response import Response
from toolcrib.messages import Text
from toolcrib.redaction import MASK


class NoToken(CallError):
    """`may_recover` says whether asking again could help. `headers` are the endpoint's, if it answered."""

    def __init__(self, origin: str, cause: str, may_recover: bool, headers: Mapping[str, str] = {}) -> None:
        super().__init__("auth", Text("No token could be fetched from %(url)s. %(cause)s", url=origin, cause=cause))
        self.may_recover, self.headers = may_recover, headers


class TokenAuth(AuthKind):
    @abstractmethod
    async def fetch_token(self, network: Network, credential: Credential) -> Token:
        """Raises NoToken."""

    @property
    def token_origin(self) -> str:
        return str(self.endpoints()[0].origin)

    def placement(self) -> Placement:
        """The token takes the mask's place as each request is sent."""
        return Placement("header", "Authorization", f"Bearer {MASK}")

    def sender(self, network: Network, credential: Credential, timeout: float) -> Sender:
        return _TokenSender(self, network, credential, timeout)


@dataclass(slots=True)
class _TokenSender:
    """Lasts for one attempt, in which the token is renewed at most once."""

    auth: TokenAuth
    network: Network
    credential: Credential
    timeout: float
    renewed: bool = False

    async def send(self, request: Request, progress: Progress) -> Response:
        # A redirect to another origin has taken the header away.
        if "Authorization" not in request.headers:
            return await self.network.send(request, progress)
        token = await self._token(progress)
        headers = request.headers | {"Authorization": f"Bearer {token.value}"}
        try:
            response = await self.network.send(replace(request, headers=headers), progress)
        finally:
            # Newer tokens may have displaced this one during a slow call.
            self.credential.mask_token(token)
        if response.status != 401 or self.renewed:
            return response
        self.renewed = True
        self.credential.tokens.reject(token)
        # The API turned this request away, so repeating the call is as safe as it was before.
        progress.connected = progress.acted_on
        return await self.send(request, progress)

    async def _token(self, progress: Progress) -> Token:
        progress.awaiting_token = True
        fetch = partial(self.auth.fetch_token, self.network, self.credential)
        token = await self.credential.tokens.get(self.network, fetch, self.timeout)
        progress.awaiting_token = False
        self.credential.mask_token(token)
        return token
