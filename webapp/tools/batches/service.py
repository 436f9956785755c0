"""Doing one thing to many tools. Whatever can be known to fail is refused before any of them is touched."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pydantic import Field

from toolcrib.errors import Refusal
from toolcrib.validation import Input, Trimmed
from webapp.accounts.models import User
from webapp.manager_client import manager
from webapp.tools import service
from webapp.tools.lookup import active_ref
from webapp.tools.models import ExternalDataTool

MAX_BATCH = 1000
_READ_AT_ONCE = 200


class Selection(Input):
    ids: list[Trimmed] = Field(min_length=1, max_length=MAX_BATCH)


class Outcome(NamedTuple):
    done: list[str]
    # Tool id, tool name, and why.
    failed: list[tuple[str, str, Refusal]]


def definitions_of(tools: Sequence[ExternalDataTool]) -> list[dict[str, Any]]:
    """With their secrets masked."""
    refs = list(map(active_ref, tools))
    parts = (refs[start : start + _READ_AT_ONCE] for start in range(0, len(refs), _READ_AT_ONCE))
    return [definition for part in parts for definition in manager().read_definitions(part)]


def update_tools(owner: User, updates: Sequence[tuple[ExternalDataTool, dict[str, Any]]]) -> Outcome:
    """Save each tool's new definition, unless someone has saved that tool since it was read."""
    by_id = {str(tool.id): (definition, tool.revision) for tool, definition in updates}
    return _for_each(
        [tool for tool, _ in updates], lambda tool_id: service.update_tool(owner, tool_id, *by_id[tool_id])
    )


def delete_tools(owner: User, tools: Sequence[ExternalDataTool]) -> Outcome:
    service.check_unused(tools)
    return _for_each(tools, lambda tool_id: service.delete_tool(owner, tool_id))


def _for_each(tools: Sequence[ExternalDataTool], action: Callable[[str], object]) -> Outcome:
    outcome, gave_up = Outcome([], []), None
    for tool_id, name in [(str(tool.id), tool.name) for tool in tools]:
        try:
            if gave_up:
                raise gave_up
            action(tool_id)
            outcome.done.append(tool_id)
        except Refusal as refusal:
            gave_up = refusal if refusal.code == "am_unavailable" else None
            outcome.failed.append((tool_id, name, refusal))
    if not outcome.done:
        raise outcome.failed[0][2]
    return outcome
