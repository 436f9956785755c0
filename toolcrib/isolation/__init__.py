"""Keeping slow work from holding up other users' calls.

Work whose time depends on what a user or an API wrote goes through `run`. Input under `limit` bytes is handled in
place, and anything larger in a side process. `risk` works out each tool's limits. The work must have no side effects,
and all that it takes and returns must be picklable.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from toolcrib.isolation import pool
from toolcrib.isolation.pool import TooHeavy

__all__ = ["LARGE", "RISKY", "TooHeavy", "run", "run_blocking"]

T = TypeVar("T")

# The limit for work that takes linear time. Parsing this much JSON takes about a millisecond.
LARGE = 100_000
# The limit for work that can be slow on any input.
RISKY = 0


async def run(work: Callable[..., T], *arguments: Any, owner: str, size: float, limit: float = LARGE) -> T:
    """Return or raise what `work` does, or raise TooHeavy. One owner's jobs in side processes take turns."""
    return work(*arguments) if size < limit else await pool.run_for(owner, work, *arguments)


def run_blocking(work: Callable[..., T], *arguments: Any, size: float = 0, limit: float) -> T:
    """As `run`, for code that has a thread of its own."""
    return work(*arguments) if size < limit else pool.run(work, *arguments)
