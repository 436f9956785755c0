"""From a call's arguments to its request, without holding up other calls."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple, Self, TypeVar

from toolcrib import isolation, jsontext
from toolcrib.errors import Refusal, invalid
from toolcrib.http.request import Request
from toolcrib.isolation.pool import in_turn
from toolcrib.messages import Text
from toolcrib.request.template import GeneratedValues, RequestTemplate
from toolcrib.tool import Tool

T = TypeVar("T")

_warming: dict[tuple[asyncio.AbstractEventLoop, Tool], asyncio.Task[None]] = {}


class UnparsedArguments(NamedTuple):
    """Arguments as bytes, so that the event loop can pass on millions of values without touching each."""

    content: bytes

    @classmethod
    def of(cls, arguments: Any) -> Self:
        return cls(jsontext.dumps(arguments).encode(errors="surrogatepass"))


class TestRequest(NamedTuple):
    request: Request
    masked: Request
    missing_arguments: bool


async def prepare_request(tool: Tool, arguments: Any) -> Request:
    """Raises a Refusal for invalid arguments."""
    if not tool.is_warm:
        await _warm_up(tool)
    return await _run(_request, tool, arguments, tool.template)


async def prepare_test(tool: Tool, arguments: Any) -> TestRequest | None:
    """None if no arguments were given, and it is not safe to send without them."""
    if not tool.is_warm:
        await _warm_up(tool)
    return await _run(_test_requests, tool, arguments, tool.template, tool.masked_template)


def _request(arguments: Any, template: RequestTemplate) -> Request:
    return template.build(template.signature.bind(_parsed(arguments)), GeneratedValues())


def _test_requests(arguments: Any, template: RequestTemplate, masked: RequestTemplate) -> TestRequest | None:
    arguments = {} if arguments is None else _parsed(arguments)
    try:
        values, missing_arguments = template.signature.bind(arguments), False
    except Refusal:
        if arguments != {}:
            raise
        values, missing_arguments = template.signature.defaults(), True
        if template.method not in ("GET", "HEAD") or not template.has_path_for(values):
            return None
    generated = GeneratedValues()
    return TestRequest(template.build(values, generated), masked.build(values, generated), missing_arguments)


def _parsed(arguments: Any) -> Any:
    if not isinstance(arguments, UnparsedArguments):
        return arguments
    try:
        return jsontext.loads(arguments.content.decode(errors="surrogatepass"))
    except ValueError:
        raise invalid("invalid_arguments", "", jsontext.too_deep()) from None


async def _run(build: Callable[..., T], tool: Tool, arguments: Any, *templates: RequestTemplate) -> T:
    try:
        size = len(arguments.content) if isinstance(arguments, UnparsedArguments) else jsontext.size(arguments)
        limit = tool.signature.argument_limit
        return await isolation.run(build, arguments, *templates, owner=tool.owner, size=size, limit=limit)
    except RecursionError:
        raise invalid("invalid_arguments", "", jsontext.too_deep()) from None
    except isolation.TooHeavy:
        message = Text("Checking them takes too much time or memory. Send less, or simplify the tool's schema.")
        raise invalid("invalid_arguments", "", message) from None


async def _warm_up(tool: Tool) -> None:
    """Calls that arrive together wait for one warm-up, and go on together."""
    key = asyncio.get_running_loop(), tool
    if key not in _warming:
        _warming[key] = asyncio.create_task(in_turn(("warming", tool.owner), tool.warm_up))
        _warming[key].add_done_callback(lambda _: _warming.pop(key))
    await asyncio.shield(_warming[key])
