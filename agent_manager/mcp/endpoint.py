"""JSON-RPC over HTTP. This is plain ASGI because every tool call pays for whatever is here."""

import time
from typing import Any
from urllib.parse import urlsplit

from mcp_types.jsonrpc import INVALID_PARAMS, INVALID_REQUEST, PARSE_ERROR
from starlette.types import Receive, Scope, Send

from agent_manager.access.cache import Grant
from agent_manager.context import Manager
from agent_manager.http.helpers import Client, bearer_token, read_body
from agent_manager.http.large_bodies import parse_isolated
from agent_manager.http.request_log import ERROR
from agent_manager.mcp.methods import answer
from agent_manager.mcp.revisions import RpcError, is_modern
from servicekit.settings import is_loopback
from toolcrib import jsontext
from toolcrib.errors import Refusal
from toolcrib.isolation import LARGE
from toolcrib.messages import Text
from toolcrib.preparing import UnparsedArguments

_LONGEST_BATCH = 50
_FAILURE = b'{"error":'


class McpEndpoint:
    def __init__(self, manager: Manager) -> None:
        self._manager = manager
        self._public_host = urlsplit(manager.settings.site.public_url or "").hostname

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        try:
            grant, client = await self._admit(scope["method"], headers), Client(receive)
            message = await _read_json(receive, grant)
            if isinstance(message, list):
                status, body = await self._respond_to_batch(client, message, headers)
            else:
                status, body = await self._respond(grant, client, message, headers)
        except RpcError as error:
            status, body = error.status, _failure(None, error)
        # Some errors, such as an unknown tool, come with status 200.
        if body.startswith(_FAILURE):
            scope[ERROR] = jsontext.loads(body.decode())["error"]["code"]
        reply_headers = [(b"content-length", b"%d" % len(body))]
        if body:
            reply_headers.append((b"content-type", b"application/json"))
        if status >= 400:
            reply_headers += _advice(status)
        await send({"type": "http.response.start", "status": status, "headers": reply_headers})
        await send({"type": "http.response.body", "body": body})

    async def _admit(self, method: str, headers: dict[bytes, bytes]) -> Grant:
        # Only browsers send Origin, and a page from elsewhere has no business here (DNS rebinding).
        if b"origin" in headers and not self._is_own_origin(headers[b"origin"].decode("latin-1")):
            raise RpcError(INVALID_REQUEST, "This Origin is not allowed.", 403)
        key = bearer_token(headers.get(b"authorization", b"").decode("latin-1"))
        grant = await self._manager.catalog.grant(key) if key else None
        if grant is None:
            raise RpcError(INVALID_REQUEST, "Send a valid access key as `Authorization: Bearer KEY`.", 401)
        if method != "POST":
            raise RpcError(INVALID_REQUEST, "This server is stateless and takes only POST.", 405)
        return grant

    def _is_own_origin(self, origin: str) -> bool:
        try:
            host = urlsplit(origin).hostname
        except ValueError:
            return False
        return host is not None and (host == self._public_host or is_loopback(host))

    async def _respond_to_batch(
        self, client: Client, batch: list[Any], headers: dict[bytes, bytes]
    ) -> tuple[int, bytes]:
        # Only revision 2025-03-26 has batches, and only it sends no version header.
        if not 0 < len(batch) <= _LONGEST_BATCH or headers.get(b"mcp-protocol-version", b"2025-03-26") != b"2025-03-26":
            raise RpcError(INVALID_REQUEST, "Send one message in each request.", 400)
        replies = []
        for message in batch:
            if await client.has_left():
                break
            try:
                # The key may have been revoked or changed while the earlier messages were answered.
                grant = await self._admit("POST", headers)
            except RpcError as error:
                # What has been done is still reported, so the rest fail one by one.
                body = _failure(message["id"], error) if isinstance(message, dict) and "id" in message else b""
            else:
                _, body = await self._respond(grant, client, message, headers)
            if body:
                replies.append(body)
        return (200, b"[%s]" % b",".join(replies)) if replies else (202, b"")

    async def _respond(
        self, grant: Grant, client: Client, message: Any, headers: dict[bytes, bytes]
    ) -> tuple[int, bytes]:
        is_rpc = isinstance(message, dict) and message.get("jsonrpc") == "2.0"
        if is_rpc and ("id" in message) != ("method" in message):
            return 202, b""  # A notification, or a client's reply.
        if not is_rpc or type(message.get("id")) not in (int, str) or not isinstance(message["method"], str):
            return 400, _failure(None, RpcError(INVALID_REQUEST, "Not a JSON-RPC 2.0 request."))
        method, params = message["method"], message.get("params") or {}
        try:
            if not isinstance(params, dict):
                raise RpcError(INVALID_PARAMS, "params must be an object.", 400)
            result = await answer(self._manager, grant, client, method, params, is_modern(method, params, headers))
        except RpcError as error:
            return error.status, _failure(message["id"], error)
        return 200, b'{"jsonrpc":"2.0","id":%s,"result":%s}' % (jsontext.encode(message["id"]), result)


async def _read_json(receive: Receive, grant: Grant) -> Any:
    try:
        body = await read_body(receive)
        return (
            jsontext.loads(body.decode())
            if len(body) < LARGE
            else await parse_isolated(grant.user_id, _parse_large, body)
        )
    except Refusal as refusal:
        raise RpcError(INVALID_REQUEST, refusal.message, 413) from None
    except (ValueError, RecursionError):
        raise RpcError(PARSE_ERROR, "The body is not valid JSON.", 400) from None


def _parse_large(body: bytes) -> Any:
    """The message comes back from a side process, with its arguments as bytes."""
    message = jsontext.loads(body.decode())
    batch = message if isinstance(message, list) else [message]
    found = [each.get("params") for each in batch if isinstance(each, dict)]
    with_arguments = [params for params in found if isinstance(params, dict) and params.get("arguments") is not None]
    arguments = [params.pop("arguments") for params in with_arguments]
    if jsontext.size(message) > LARGE:
        raise Refusal("too_large", Text("Apart from its arguments, a request may be at most 100 kB."))
    for params, each in zip(with_arguments, arguments, strict=True):
        params["arguments"] = UnparsedArguments.of(each)
    return message


def _failure(request_id: int | str | None, error: RpcError) -> bytes:
    return jsontext.encode({"error": error.content, "jsonrpc": "2.0", "id": request_id})


def _advice(status: int) -> list[tuple[bytes, bytes]]:
    next_minute = b"%d" % (60 - int(time.time()) % 60)
    headers = {401: (b"www-authenticate", b"Bearer"), 405: (b"allow", b"POST"), 429: (b"retry-after", next_minute)}
    return [headers[status]] if status in headers else []
