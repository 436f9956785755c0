"""What the API says about calls."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from servicekit.spans import SpanName
from webapp.api import Documented
from webapp.openapi.operations import Id, Timestamp


class Call(TypedDict):
    at: Timestamp
    version: int
    source: Literal["test", "mcp", "agent"]
    caller_id: Annotated[Id | None, Documented("The id of the access key or the agent.")]
    caller_name: Annotated[str | None, Documented("`null` for a test, and for a key or an agent that is gone.")]
    outcome: Annotated[str, Documented("`ok`, or the code of the failure.")]
    status_code: int | None
    attempts: int
    milliseconds: int
    request_id: str | None


class RecentCalls(TypedDict):
    calls: list[Call]
    total: Annotated[int, Documented("The count of the last 30 days.")]
    listed: Annotated[int, Documented("How many of those the pages hold.")]


class CallList(RecentCalls):
    page: int
    page_size: int


class Figures(TypedDict):
    calls: int
    errors: int
    outcomes: Annotated[dict[str, int], Documented("A count for each.")]
    p50_ms: int | None
    p95_ms: int | None
    max_ms: int | None


class Step(Figures):
    at: Annotated[Timestamp, Documented("When it starts.")]


class Stats(TypedDict):
    span: SpanName
    step_seconds: int
    summary: Figures
    steps: Annotated[list[Step], Documented("Oldest first. The last is still under way.")]


class Health(TypedDict):
    state: Literal["idle", "failing", "unsteady", "healthy"]
    calls: int
    errors: int


class HealthByTool(TypedDict):
    health: Annotated[dict[str, Health], Documented("By tool id.")]
