"""Asking the Agent Manager about calls, and adding the names that only this app knows."""

from typing import Annotated, Any, Self, cast

from flask import request
from pydantic import Field
from sqlalchemy import select

from servicekit.spans import SpanName
from toolcrib.validation import Trimmed
from webapp.accounts.models import User
from webapp.agents.models import Agent
from webapp.api import Documented, Paging, Query
from webapp.calls import schemas
from webapp.extensions import db, parse_id
from webapp.keys.models import AccessKey
from webapp.manager_client import manager
from webapp.tools.lookup import active_ref
from webapp.tools.models import ExternalDataTool


class CallQuery(Paging):
    failed: Annotated[bool, Documented("Only the calls that failed.")] = False


class SpanQuery(Query):
    span: SpanName = "24h"


class ToolIds(Query):
    ids: Annotated[list[Trimmed], Documented("Repeated, or with commas between.", examples=[["TOOL_ID"]])] = Field(
        min_length=1, max_length=100
    )

    @classmethod
    def from_query(cls) -> Self:
        given = ",".join(request.args.getlist("ids")).split(",")
        return cls.read({"ids": list(filter(None, given))}, "invalid_arguments")


def recent_calls(owner: User, tool: ExternalDataTool, query: CallQuery) -> schemas.RecentCalls:
    page = manager().tool_calls(active_ref(tool), query.offset, query.page_size, query.failed)
    ids = {parse_id(call["caller_id"]) for call in page["calls"] if call["caller_id"]}
    names = {
        str(caller_id): name
        for kind in (Agent, AccessKey)
        for caller_id, name in db.session.execute(
            select(kind.id, kind.name).where(kind.owner_id == owner.id, kind.id.in_(ids))
        )
    }
    named = [call | {"caller_name": names.get(call["caller_id"])} for call in page["calls"]]
    return cast(schemas.RecentCalls, page | {"calls": named})


def stats(tool: ExternalDataTool, query: SpanQuery) -> Any:
    return manager().tool_stats(active_ref(tool), query.span)


def health(tools: list[ExternalDataTool]) -> Any:
    """By id. Both services know a tool by the same one."""
    return manager().tool_health([str(tool.id) for tool in tools])
