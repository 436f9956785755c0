"""An agent's tools: typed by their generated files, and called through the Agent Manager's /mcp.

Arguments are checked there and not here, so that the check has limits and a refusal is in the call log.
"""

import importlib.util
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import aiohttp
from pydantic_ai import RunContext, Tool
from pydantic_ai.exceptions import CallDeferred, ToolFailed

from agent_manager.agent_runtime.arguments import ArgumentReader
from agent_manager.agent_runtime.files import tool_return
from agent_manager.agent_runtime.turn import NEEDS_APPROVAL, Result
from servicekit.protocol import Event
from toolcrib import jsontext
from toolcrib.executor import MAX_CALL_SECONDS
from toolcrib.standalone import StandaloneTool

MAX_CALLS_PER_TURN = 20


@dataclass
class Calls:
    """The tool calls of one turn."""

    made: int
    may_pause: bool
    report: Callable[[Event], None]


class Toolbox:
    def __init__(self, folder: Path, mcp_url: str, key: str) -> None:
        self.tools = [self._offer(_load(path)) for path in sorted(folder.glob("*.py"))]
        self._mcp_url = mcp_url
        self._session = aiohttp.ClientSession(
            headers={
                "Authorization": f"Bearer {key}",
                "Content-Type": "application/json",
                "MCP-Protocol-Version": "2025-11-25",
            },
            timeout=aiohttp.ClientTimeout(MAX_CALL_SECONDS + 10),
        )

    async def close(self) -> None:
        await self._session.close()

    def _offer(self, module: ModuleType) -> Tool[Calls]:
        tool: StandaloneTool = module.TOOL

        async def run(context: RunContext[Calls], /, **arguments: Any) -> Any:
            calls = context.deps
            calls.made += 1
            try:
                if calls.made > MAX_CALLS_PER_TURN:
                    raise ToolFailed(f"A turn may make {MAX_CALLS_PER_TURN} tool calls. Answer with what you have.")
                result = await self._call(tool.name, arguments, calls.may_pause)
            except ToolFailed as failure:
                result = Result(ok=False, text=failure.message)
            calls.report(result.to_event(tool.name, arguments))
            if not result.ok:
                raise ToolFailed(result.full_text)
            return tool_return(result)

        description = tool.definition.description or tool.definition.name
        offered = Tool.from_schema(
            run, tool.name, description, tool.signature.input_schema, takes_ctx=True, strict=False
        )
        offered.function_schema.validator = cast(Any, ArgumentReader())
        return offered

    async def _call(self, name: str, arguments: dict[str, Any], may_pause: bool) -> Result:
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        try:
            async with self._session.post(self._mcp_url, data=jsontext.encode(request)) as response:
                answer = jsontext.loads(await response.text())
        except (aiohttp.ClientError, TimeoutError, ValueError):
            answer = {}
        if "jsonrpc" in answer and answer.get("error", {}).get("code") == NEEDS_APPROVAL:
            if may_pause:
                raise CallDeferred({"name": name, "arguments": arguments, **answer["error"]["data"]})
            raise ToolFailed("This call was not made. It needs the user's approval, which this client cannot ask for.")
        if "result" not in answer:
            cause = answer["error"]["message"] if "jsonrpc" in answer else "The Agent Manager is unavailable."
            raise ToolFailed(cause)
        return Result.from_mcp(answer["result"])


def _load(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
