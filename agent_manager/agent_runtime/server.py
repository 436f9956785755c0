"""The agent's two endpoints: /healthz, and /chat for the Agent Manager alone."""

import asyncio
import hmac
from collections.abc import Mapping
from pathlib import Path

from aiohttp import web

from agent_manager.agent_runtime.conversation import Assistant
from agent_manager.agent_runtime.environment import CHAT_TOKEN, MCP_KEY, MCP_URL
from agent_manager.agent_runtime.toolbox import Toolbox
from agent_manager.agent_runtime.turn import MAX_TURN_BYTES, PING_SECONDS, Turn
from servicekit.protocol import Event, event_line
from toolcrib import jsontext


async def create_app(tool_folder: Path, environment: Mapping[str, str]) -> web.Application:
    toolbox = Toolbox(tool_folder, environment[MCP_URL], environment[MCP_KEY])
    assistant = Assistant(toolbox.tools, environment)
    expected = f"Bearer {environment[CHAT_TOKEN]}".encode()

    async def health(_request: web.Request) -> web.Response:
        return web.json_response({"tools": len(toolbox.tools)})

    async def chat(request: web.Request) -> web.StreamResponse:
        if not hmac.compare_digest(request.headers.get("Authorization", "").encode(errors="replace"), expected):
            raise web.HTTPUnauthorized(text="Only the Agent Manager may chat with this agent.")
        turn = Turn.model_validate(jsontext.loads(await request.text()))
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        await response.prepare(request)
        events: asyncio.Queue[Event] = asyncio.Queue()
        answering = asyncio.create_task(assistant.answer(turn, events.put_nowait))
        try:
            while not (answering.done() and events.empty()):
                await response.write(event_line(await _next_or_ping(events)))
        finally:
            # Nobody listens any more, so nothing more should be spent or called.
            answering.cancel()
        return response

    app = web.Application(client_max_size=MAX_TURN_BYTES)
    app.add_routes([web.get("/healthz", health), web.post("/chat", chat)])
    app.on_cleanup.append(lambda _app: toolbox.close())
    return app


async def _next_or_ping(events: asyncio.Queue[Event]) -> Event:
    try:
        async with asyncio.timeout(PING_SECONDS):
            return await events.get()
    except TimeoutError:
        return {"type": "ping"}
