"""Giving each request its id, and its line in the log."""

import logging
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent_manager.calls.metrics import Metrics
from agent_manager.log_limit import LogRateLimit
from servicekit.logs import REQUEST_ID_HEADER, begin_request, level_for, request_line

# Where in its scope a request's error code is noted.
ERROR = "toolcrib.error"

_HEADER = REQUEST_ID_HEADER.lower().encode()
MCP_PATHS = ("/mcp", "/mcp/")

log = logging.getLogger(__name__)


class RequestLog:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self.app, self._metrics = app, metrics
        self._verbose, self._refusal_lines = log.isEnabledFor(logging.DEBUG), LogRateLimit("refused requests")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        offered = dict(scope["headers"]).get(_HEADER)
        header = _HEADER, begin_request(offered and offered.decode("latin-1")).encode()
        is_mcp, started, status = scope["path"] in MCP_PATHS, time.monotonic(), 500

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if "status" in message:
                status, message["headers"] = message["status"], [*message.get("headers", ()), header]
            await send(message)

        try:
            await self.app(scope, receive, send_with_id)
        finally:
            if status >= 400 or not is_mcp or self._verbose or ERROR in scope:
                self._log(scope, is_mcp, status, started)

    def _log(self, scope: Scope, is_mcp: bool, status: int, started: float) -> None:
        endpoint = "mcp" if is_mcp else "v1" if scope["path"].startswith("/v1/") else "internal"
        if status >= 400:
            self._metrics.count_failed_request(endpoint, status)
        error = scope.get(ERROR)
        # The web app's requests always get their lines. Anyone at all can send the others.
        from_outside = endpoint != "internal" or status in (401, 404)
        if (status >= 400 or error) and from_outside and not (self._verbose or self._refusal_lines.admit()):
            return
        route = "/mcp" if is_mcp else getattr(scope.get("route"), "path", None)
        line = request_line(scope["method"], route, scope.get("path_params", {}), status, started)
        level = level_for(status, routine=not error and route in ("/mcp", "/healthz", "/metrics"))
        log.log(level, "%s%s", line, f" error={error}" if error else "")
