from flask import Blueprint

from webapp.accounts.tokens import current_user
from webapp.api import Success, success
from webapp.calls import schemas, service
from webapp.calls.service import CallQuery, SpanQuery, ToolIds
from webapp.openapi.operations import operation
from webapp.tools.lookup import get_tool, get_tools

blueprint = Blueprint("calls", __name__, url_prefix="/external-tools")


@blueprint.get("/<tool_id>/calls")
@operation("list_calls", query=CallQuery, refusals="tool_not_found tool_not_active")
def calls(tool_id: str) -> Success[schemas.CallList]:
    """List a tool's recent calls, newest first.

    No arguments or bodies are kept.
    """
    tool, query = get_tool(current_user(), tool_id), CallQuery.from_query()
    page = service.recent_calls(current_user(), tool, query)
    return success({**page, "page": query.page, "page_size": query.page_size})


@blueprint.get("/<tool_id>/stats")
@operation("get_call_stats", query=SpanQuery, refusals="tool_not_found tool_not_active")
def stats(tool_id: str) -> Success[schemas.Stats]:
    """Count a tool's calls and errors, and give their latency, step by step."""
    return success(service.stats(get_tool(current_user(), tool_id), SpanQuery.from_query()))


@blueprint.get("/health")
@operation("get_health", query=ToolIds, refusals="tool_not_found")
def health() -> Success[schemas.HealthByTool]:
    """Say how the calls of some tools went in the last 24 hours."""
    return success({"health": service.health(get_tools(current_user(), ToolIds.from_query().ids, "ids"))})
