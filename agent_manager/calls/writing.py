"""Adding calls to the log, and keeping it within its limits."""

import time
from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, func, literal_column, select

from agent_manager.calls.bulk import Rows, quoted, write_rows
from agent_manager.calls.tally import DAY, HOUR, MINUTE, OK, Call, Tally
from agent_manager.db.tables import call_tallies, calls, tools
from toolcrib import jsontext

# Of a tool's successes, and again of its failures, which a flood of successes must not push out.
LISTED = 1000
KEPT_SECONDS = 30 * DAY
MOST_ROWS = 1_000_000

_TALLIES_KEPT = {MINUTE: HOUR, HOUR: KEPT_SECONDS}
_CALLS_IN_A_ROW = 100
_PRUNED_AT_ONCE = 2000
_WRITERS_LOCK = 0x63616C6C


def newest(column: ColumnElement[Any], tool_id: ColumnElement[str], failed: bool) -> ColumnElement[Any]:
    """A column of the newest row of a tool's successes or failures, or 0."""
    rows = select(column).where(calls.c.tool_id == tool_id, calls.c.failed == failed).correlate_except(calls)
    return func.coalesce(rows.order_by(calls.c.number.desc()).limit(1).scalar_subquery(), 0)


# The lock keeps the tools from being deleted until the batch is written.
_HELD = select(tools.c.id).where(tools.c.id.in_(bindparam("ids"))).with_for_update(read=True, key_share=True).subquery()
_LAST_NUMBERS = Rows([quoted(_HELD.c.id), *(newest(calls.c.number, _HELD.c.id, failed) for failed in (False, True))])
_EARLIER_TALLIES = Rows(
    [quoted(call_tallies.c.tool_id), call_tallies.c.tally],
    call_tallies.c.tool_id.in_(bindparam("ids")),
    call_tallies.c.seconds == bindparam("seconds"),
    call_tallies.c.start == bindparam("start"),
)
_TRIM = delete(calls).where(
    calls.c.tool_id == bindparam("tool"), calls.c.failed == bindparam("kind"), calls.c.number <= bindparam("through")
)


def write_calls(connection: Connection, by_tool: Mapping[str, list[Call]]) -> None:
    """Each tool's calls are given oldest first. Those of a tool that has been deleted are left out."""
    tallies = _tally(by_tool)
    _take_turn(connection)
    numbered = {tool_id: numbers for tool_id, *numbers in _LAST_NUMBERS.read(connection, ids=list(by_tool))}
    _add_calls(connection, by_tool, numbered)
    _add_tallies(connection, {key: tally for key, tally in tallies.items() if key[0] in numbered})


def _take_turn(connection: Connection) -> None:
    """Writers add to what they have read, so they go one at a time."""
    on_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if on_sqlite else f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")


def _add_calls(connection: Connection, by_tool: Mapping[str, list[Call]], numbered: dict[str, list[int]]) -> None:
    rows, outgrown = [], []
    for tool_id, numbers in numbered.items():
        for failed, before in zip((False, True), numbers, strict=True):
            fresh, number = [call for call in by_tool[tool_id] if (call.outcome != OK) is failed][-LISTED:], before
            for start in range(0, len(fresh), _CALLS_IN_A_ROW):
                some = fresh[start : start + _CALLS_IN_A_ROW]
                number += len(some)
                rows.append((tool_id, failed, number, some[-1].at_ms, jsontext.dumps(some)))
            # Only now and then, so that a batch of many tools needs few statements.
            if number > LISTED and number // _CALLS_IN_A_ROW > before // _CALLS_IN_A_ROW:
                outgrown.append({"tool": tool_id, "kind": failed, "through": number - LISTED})
    if outgrown:
        connection.execute(_TRIM, outgrown)
    write_rows(connection, calls, rows)


def _tally(by_tool: Mapping[str, list[Call]]) -> dict[tuple[str, int, int], Tally]:
    tallies: dict[tuple[str, int, int], Tally] = defaultdict(Tally)
    for tool_id, made in by_tool.items():
        for minute, together in groupby(made, lambda call: call.at_ms // 60_000):
            tallies[tool_id, MINUTE, minute * MINUTE].count(together)
    for (tool_id, _, start), tally in list(tallies.items()):
        tallies[tool_id, HOUR, start - start % HOUR].add(tally.outcomes, tally.bins, tally.slowest)
    return tallies


def _add_tallies(connection: Connection, tallies: dict[tuple[str, int, int], Tally]) -> None:
    periods: dict[tuple[int, int], list[str]] = defaultdict(list)
    for tool_id, seconds, start in tallies:
        periods[seconds, start].append(tool_id)
    for (seconds, start), tool_ids in periods.items():
        for tool_id, earlier in _EARLIER_TALLIES.read(connection, ids=tool_ids, seconds=seconds, start=start):
            tallies[tool_id, seconds, start].add(*earlier)
    rows = [
        (*key, key[2] + _TALLIES_KEPT[key[1]], each.calls, each.errors, each.pack()) for key, each in tallies.items()
    ]
    write_rows(connection, call_tallies, rows)


def oldest_kept(connection: Connection) -> int:
    """The time, in milliseconds, up to which calls are too old or too many."""
    surplus = connection.scalar(select(calls.c.at_ms).order_by(calls.c.at_ms.desc()).offset(MOST_ROWS).limit(1))
    return max(surplus or 0, int(time.time() - KEPT_SECONDS) * 1000)


def prune_calls(connection: Connection, through_ms: int) -> bool:
    """Delete some of what is no longer kept. True if there may be more."""
    deleted = [
        _delete_some(connection, calls, calls.c.at_ms, through_ms),
        _delete_some(connection, call_tallies, call_tallies.c.expires, int(time.time())),
    ]
    return _PRUNED_AT_ONCE in deleted


def _delete_some(connection: Connection, table: Table, age: ColumnElement[int], through: int) -> int:
    place: ColumnElement[Any] = literal_column("rowid" if connection.dialect.name == "sqlite" else "ctid")
    old = select(place).where(age <= through).order_by(age).limit(_PRUNED_AT_ONCE)
    # Waiting for a row could end in a deadlock with the deletion of its tool.
    free = old.with_for_update(skip_locked=True).correlate(None)
    return connection.execute(delete(table).where(place.in_(free))).rowcount
