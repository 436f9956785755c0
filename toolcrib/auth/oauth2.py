"""Sending a request with an OAuth2 token from the client credentials grant (RFC 6749, 4.4)."""

import time
from dataclasses import replace
from functools import reduce

from toolcrib.auth.token_cache import Token
from toolcrib.auth.token_endpoint import REFUSAL_WEIGHT, NoToken, read_refusal, read_token
from toolcrib.errors import CallError
from toolcrib.http.client import TRANSIENT_FAILURES, Network, Progress
from toolcrib.http.redirects import follow
from toolcrib.http.response import READING_WEIGHT, Response
from toolcrib.isolation.risk import run_weighed
from toolcrib.messages import Text
from toolcrib.request.template import Request
from toolcrib.tool import Tool


class TokenSender:
    """Stands in for the network during one attempt, in which the token is renewed at most once."""

    def __init__(self, network: Network, tool: Tool) -> None:
        self._network, self._tool = network, tool
        self._renewed = False

    async def send(self, request: Request, progress: Progress) -> Response:
        # A redirect to another origin has taken the header away.
        if "Authorization" not in request.headers:
            return await self._network.send(request, progress)
        token = await self._token(progress)
        headers = request.headers | {"Authorization": f"Bearer {token.value}"}
        try:
            response = await self._network.send(replace(request, headers=headers), progress)
        finally:
            # Newer tokens may have displaced this one during a slow call.
            self._tool.conceal(token)
        if response.status != 401 or self._renewed:
            return response
        self._renewed = True
        self._tool.tokens.reject(token)
        # The API turned this request away, so repeating the call is as safe as it was before.
        progress.connected = progress.carried_out
        return await self.send(request, progress)

    async def _token(self, progress: Progress) -> Token:
        progress.awaiting_token = True
        token = await self._tool.tokens.get(self._network, self._fetch)
        progress.awaiting_token = False
        return token

    async def _fetch(self) -> Token:
        tool, complaints = self._tool, []
        for request in tool.token_requests:
            asked_at = time.monotonic()
            response = await self._ask(request)
            size = len(response.content)
            if token := await run_weighed(READING_WEIGHT, size, tool.owner, read_token, response, asked_at):
                tool.token_requests = [request]
                tool.conceal(token)
                return token
            weight = REFUSAL_WEIGHT + tool.redactor.weight
            complaint, ask_again = await run_weighed(weight, size, tool.owner, read_refusal, response, tool.redactor)
            complaints.append(complaint)
            if not ask_again:
                break
        # Only the way that the endpoint understood gets the real reason, and nothing tells which one that was.
        cause = reduce(
            lambda first, second: Text("%(first)s Asked in another way: %(second)s", first=first, second=second),
            dict.fromkeys(complaints),
        )
        raise NoToken(tool.definition.auth, cause, response.status == 429 or response.status >= 500, response.headers)

    async def _ask(self, request: Request) -> Response:
        try:
            # With a progress of its own, as none of this reaches the API. A POST never follows to another origin.
            return await follow(self._network, request, Progress(), self._tool)
        except CallError as error:
            if error.code == "blocked_address":
                raise
            raise NoToken(self._tool.definition.auth, error.message, error.code in TRANSIENT_FAILURES) from None
