"""Calling a stored tool for a model."""

from typing import Any

from agent_manager.access.cache import ToolVersion
from agent_manager.calls.recorder import Caller
from agent_manager.context import Manager
from toolcrib import executor
from toolcrib.errors import CallError, Refusal
from toolcrib.executor import Outcome
from toolcrib.preparing import prepare_request
from toolcrib.tool import Tool


class NeedsApproval(Exception):
    pass


async def logged_call(
    manager: Manager, tool: Tool, version: ToolVersion, caller: Caller, arguments: Any, may_send: bool = True
) -> Outcome:
    """To a model, invalid arguments are a failure like any other."""
    try:
        if not may_send:
            # Nobody should be asked to approve a call whose arguments will be refused.
            await prepare_request(tool, arguments)
            raise NeedsApproval
        outcome = await executor.call(manager.network, tool, arguments)
    except Refusal as refusal:
        outcome = Outcome(error=CallError(refusal.code, refusal.message))
    manager.call_log.record(version.id, version.version, caller, outcome)
    return outcome
