"""Keeping an access token, so that calls share one token and one fetch."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Self

_LONGEST_MARGIN_SECONDS = 30


# Compared by identity, because an endpoint may answer a renewal with the same text.
@dataclass(frozen=True, eq=False)
class Token:
    value: str = field(repr=False)
    fresh_until: float

    @classmethod
    def lasting(cls, value: str, since: float, seconds: float) -> Self:
        """It is given up a little early, so that it does not expire on its way to the API."""
        return cls(value, since + seconds - min(seconds / 10, _LONGEST_MARGIN_SECONDS))


@dataclass
class _Fetch:
    task: "asyncio.Task[Token]"
    network: object
    joinable_until: float
    waiters: int = 0


class TokenCache:
    def __init__(self) -> None:
        # Which of a kind's ways to ask for a token has worked.
        self.way_to_ask: int | None = None
        self._token: Token | None = None
        self._fetch: _Fetch | None = None

    def reject(self, token: Token) -> None:
        """A token that has already been replaced changes nothing, so many calls' 401s make one renewal."""
        if self._token is token:
            self._token = None

    async def get(self, network: object, fetch: Callable[[], Coroutine[Any, Any, Token]], seconds: float) -> Token:
        """A call joins a running fetch only within its first `seconds`, so that a hung one gets replaced.

        Only calls on one `network` share a fetch: another may belong to another event loop, or close first.
        """
        now, token, shared = time.monotonic(), self._token, self._fetch
        if token and now < token.fresh_until:
            return token
        if not shared or shared.task.done() or shared.network is not network or now > shared.joinable_until:
            shared = self._fetch = _Fetch(asyncio.create_task(self._keep(fetch)), network, now + seconds)
        shared.waiters += 1
        try:
            return await asyncio.shield(shared.task)
        finally:
            # The fetch has no time limit of its own. It lasts for as long as any call still waits for it.
            shared.waiters -= 1
            if not shared.waiters:
                shared.task.cancel()
                if self._fetch is shared:
                    self._fetch = None

    async def _keep(self, fetch: Callable[[], Coroutine[Any, Any, Token]]) -> Token:
        token = self._token = await fetch()
        return token
