"""From a call's arguments to its request, on the event loop if that is certainly quick and otherwise aside."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from toolcrib import jsontext
from toolcrib.errors import Refusal, invalid
from toolcrib.isolation import pool
from toolcrib.messages import Text
from toolcrib.request.template import GeneratedValues, Request
from toolcrib.tool import Tool

T = TypeVar("T")

_warming: dict[tuple[asyncio.AbstractEventLoop, Tool], asyncio.Task[None]] = {}


def request_for(tool: Tool, arguments: Any) -> Request:
    return tool.template.build(tool.signature.bind(arguments), GeneratedValues())


def trial_requests_for(tool: Tool, arguments: Any) -> tuple[Request, Request] | None:
    """The request and the same masked. None if no arguments were given, and it is not safe to send without them."""
    try:
        values = tool.signature.bind({} if arguments is None else arguments)
    except Refusal:
        if arguments not in (None, {}):
            raise
        values = tool.signature.defaults()
        if tool.definition.method != "GET" or not tool.template.has_path_for(values):
            return None
    generated = GeneratedValues()
    return tool.template.build(values, generated), tool.masked_template.build(values, generated)


async def prepare(build: Callable[[Tool, Any], T], tool: Tool, arguments: Any) -> T:
    """Raises a Refusal for invalid arguments."""
    if not tool.is_warm:
        await _warm_up(tool)
    if jsontext.size(arguments) <= tool.signature.light_bytes:
        return build(tool, arguments)
    try:
        return await pool.run_for(tool.owner, _build, build, tool.packed, arguments)
    except RecursionError:
        raise invalid("invalid_arguments", "", jsontext.too_deep()) from None
    except pool.TooHeavy:
        message = Text("Checking them takes too much time or memory. Send less, or simplify the tool's schema.")
        raise invalid("invalid_arguments", "", message) from None


async def _warm_up(tool: Tool) -> None:
    """Calls that arrive together wait for one warm-up, and go on together."""
    key = asyncio.get_running_loop(), tool
    if key not in _warming:
        _warming[key] = asyncio.create_task(pool.in_turn(("warming", tool.owner), tool.warm_up))
        _warming[key].add_done_callback(lambda _: _warming.pop(key))
    await asyncio.shield(_warming[key])


def _build(build: Callable[[Tool, Any], T], packed: bytes, arguments: Any) -> T:
    return build(Tool.unpack(packed), arguments)
