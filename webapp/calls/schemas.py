"""What the API says about calls."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from servicekit.spans import SpanName
from webapp.openapi.operations import Id, Note, Timestamp


class Call(TypedDict):
    at: Timestamp
    version: int
    source: Literal["test", "mcp", "agent"]
    caller_id: Annotated[Id | None, Note("The id of the access key or the agent.")]
    caller_name: Annotated[str | None, Note("`null` for a test, and for a key or an agent that is gone.")]
    outcome: Annotated[str, Note("`ok`, or the code of the failure.")]
    status_code: int | None
    attempts: int
    milliseconds: int
    request_id: str | None


class RecentCalls(TypedDict):
    calls: list[Call]
    total: Annotated[int, Note("The count of the last 30 days.")]
    listed: Annotated[int, Note("How many of those the pages hold.")]


class CallList(RecentCalls):
    page: int
    page_size: int


class Figures(TypedDict):
    calls: int
    errors: int
    outcomes: Annotated[dict[str, int], Note("A count for each.")]
    p50_ms: int | None
    p95_ms: int | None
    max_ms: int | None


class Step(Figures):
    at: Annotated[Timestamp, Note("When it starts.")]


class Stats(TypedDict):
    span: SpanName
    step_seconds: int
    summary: Figures
    steps: Annotated[list[Step], Note("Oldest first. The last is still under way.")]


class Health(TypedDict):
    state: Literal["idle", "failing", "unsteady", "healthy"]
    calls: int
    errors: int


class HealthByTool(TypedDict):
    health: Annotated[dict[str, Health], Note("By tool id.")]
