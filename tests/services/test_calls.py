"""The call log, as the API shows it and as its tables hold it."""

import asyncio
import math
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event, select

from agent_manager.calls import recorder, writing
from agent_manager.calls.metrics import Metrics
from agent_manager.calls.tally import DAY, HOUR, Tally
from agent_manager.db.database import Database
from agent_manager.db.tables import call_tallies, calls
from tests.support.calls import call, log_calls, manager_engine
from tests.support.product import AGENTS, KEYS, TOOLS, refusal, rpc
from tests.support.servers import Reply
from tests.support.waiting import eventually
from toolcrib.executor import Outcome


def stored(product, table, tool_id):
    with manager_engine(product).connect() as connection:
        return connection.execute(select(table).where(table.c.tool_id == tool_id)).all()


def prune(product):
    with manager_engine(product).begin() as connection:
        through = writing.oldest_kept(connection)
        while writing.prune_calls(connection, through):
            pass


def test_each_call_names_its_caller_and_keeps_no_argument_or_reply(product, user, api, model):
    tool_id = user.add_tool(api, name="t")
    path, key = f"{TOOLS}/{tool_id}", user.add_key(tool_id, name="my editor")
    user.add_agent(tool_id)
    api.will({"said": "a private reply"}, Reply(b"a private refusal", 503), {})
    user.data("POST", path + "/test", {"test_params": {"city": "a private town"}}, headers={"X-Request-ID": "one"})
    rpc(key, "tools/call", {"X-Request-ID": "two"}, name="t", arguments={"city": "a private town"})
    assert user.chat({"t": {}}).ok

    def logged(*fields):
        return [tuple(each[field] for field in fields) for each in user.data("GET", path + "/calls")["calls"]]

    eventually(lambda: len(logged()) == 3)
    assert logged("source", "caller_name", "version", "outcome", "status_code", "attempts") == [
        ("agent", "helper", 1, "ok", 200, 1),
        ("mcp", "my editor", 1, "http_status", 503, 1),
        ("test", None, 1, "ok", 200, 1),
    ]
    assert logged("request_id")[1:] == [("two",), ("one",)]
    assert "a private" not in product.output + str(product.rows("manager"))
    user.data("DELETE", f"{KEYS}/{key['id']}")
    user.data("DELETE", AGENTS + "/helper")
    assert logged("source", "caller_name") == [("agent", None), ("mcp", None), ("test", None)]


@pytest.mark.parametrize(
    ("span", "step", "steps", "made"),
    [("1h", 60, 60, 4), ("24h", HOUR, 24, 5), ("7d", 3 * HOUR, 56, 6), ("30d", 12 * HOUR, 60, 7)],
)
@pytest.mark.both_databases
def test_a_span_counts_each_of_its_calls_in_the_right_step(product, user, api, span, step, steps, made):
    tool_id = user.add_tool(api)
    recent = [call(600, milliseconds=10), call(600, milliseconds=10), call(300, "timeout", 2000)]
    recent += [call(300, "invalid_arguments", 0, attempts=0)]
    every = recent + [call(ago) for ago in (2 * HOUR, 2 * DAY, 8 * DAY, 31 * DAY)]
    for each in every:
        log_calls(product, tool_id, [each])
    stats = user.data("GET", f"{TOOLS}/{tool_id}/stats?span={span}")
    assert stats["summary"] == {
        "calls": made,
        "errors": 2,
        "outcomes": {"ok": made - 2, "timeout": 1, "invalid_arguments": 1},
        "p50_ms": 10,
        "p95_ms": 2000,
        "max_ms": 2000,
    }
    assert (stats["step_seconds"], len(stats["steps"])) == (step, steps)
    for each in stats["steps"]:
        start = datetime.fromisoformat(each["at"]).timestamp()
        assert each["calls"] == sum(start <= one.at_ms / 1000 < start + step for one in every)
    assert user.data("GET", f"{TOOLS}/{tool_id}/calls")["total"] == 7


@given(st.lists(st.integers(0, 600_000), min_size=1, max_size=60), st.integers(0, 60))
def test_percentiles_are_within_a_twentieth_however_calls_are_batched(times, cut):
    first, second = Tally(), Tally()
    first.count(call(milliseconds=each) for each in times[:cut])
    second.count(call(milliseconds=each) for each in times[cut:])
    first.add(second.outcomes, second.bins, second.slowest)
    for percent in (50, 95):
        exact = sorted(times)[math.ceil(len(times) * percent / 100) - 1]
        assert abs(first.figures()[f"p{percent}_ms"] - exact) <= exact / 20 + 0.5


@pytest.mark.both_databases
def test_a_flood_is_counted_in_full_but_stored_within_bounds_and_pushes_out_no_failure(product, user, api):
    tool_id = user.add_tool(api)
    log_calls(product, tool_id, [call(100, "dns")])
    flood = [call(60 - number / 1000, milliseconds=number) for number in range(6000)]
    for start, end in [(0, 3000), *((start, start + 75) for start in range(3000, 6000, 75))]:
        log_calls(product, tool_id, flood[start:end])

    def page(query):
        found = user.data("GET", f"{TOOLS}/{tool_id}/calls?{query}")
        return found["total"], found["listed"], [each["milliseconds"] for each in found["calls"]]

    assert page("page_size=2") == (6001, 1001, [5999, 5998])
    assert page("page_size=3&page=334") == (6001, 1001, [5000, 10])
    assert page("failed=true") == (1, 1, [10])
    assert sum(row.calls.count('"ok"') for row in stored(product, calls, tool_id)) < 1200
    user.data("DELETE", f"{TOOLS}/{tool_id}")
    log_calls(product, tool_id, [call()])
    assert stored(product, calls, tool_id) + stored(product, call_tallies, tool_id) == []


@pytest.mark.both_databases
def test_writers_that_race_each_other_and_a_deletion_lose_no_call(product, user, api):
    kept, doomed = user.add_tool(api), user.add_tool(api)
    engine = manager_engine(product)

    def write(turn):
        if turn == 20:
            user.data("DELETE", f"{TOOLS}/{doomed}")
        with engine.begin() as connection:
            writing.write_calls(connection, {each: [call()] for each in (kept, doomed)[:: turn % 2 or -1]})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(40)))
    page = user.data("GET", f"{TOOLS}/{kept}/calls")
    assert (page["total"], page["listed"], stored(product, call_tallies, doomed)) == (40, 40, [])


@pytest.mark.both_databases
def test_a_batch_of_many_tools_takes_no_more_statements_than_one(product, user, api):
    tool_ids, engine, statements = [user.add_tool(api) for _ in range(5)], manager_engine(product), []
    event.listen(engine, "before_cursor_execute", lambda *_: statements.append(1))
    counts = []
    for batch in ({tool_ids[0]: [call()]}, dict.fromkeys(tool_ids, [call()] * 300)):
        with engine.begin() as connection:
            writing.write_calls(connection, batch)
        counts.append(len(statements))
    assert counts[1] == 2 * counts[0]


def test_a_backlog_keeps_its_newest_calls_and_is_written_even_if_cancelled(product, user, api, tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_WAITING", 4)
    monkeypatch.setattr(recorder, "_TOOLS_AT_ONCE", 1)
    tool_ids, database, metrics = (
        [user.add_tool(api) for _ in "ab"],
        Database(manager_engine(product).url),
        Metrics(tmp_path),
    )

    async def log_seven():
        log = recorder.CallLog(database, metrics)
        for version in range(7):
            log.record(tool_ids[version % 2], version, recorder.Caller("mcp"), Outcome())
        flushing = asyncio.create_task(log.flush())
        await asyncio.sleep(0.001)
        flushing.cancel()
        await log.flush()

    asyncio.run(log_seven())
    database.engine.dispose()
    pages = [user.data("GET", f"{TOOLS}/{tool_id}/calls")["calls"] for tool_id in tool_ids]
    assert [[each["version"] for each in page] for page in pages] == [[6, 4], [5, 3]]
    totals = {family.name: sum(each.value for each in family.samples) for family in metrics.collect()}
    assert (totals["toolcrib_calls"], totals["toolcrib_call_log_dropped"]) == (7, 3)


@pytest.mark.both_databases
def test_pruning_takes_what_is_too_old_and_then_the_oldest_of_too_many(product, user, api, monkeypatch):
    tool_id = user.add_tool(api)
    monkeypatch.setattr(writing, "_PRUNED_AT_ONCE", 2)
    for days in (33, 32, 31, 29.4, 29.3, 29.2, 0):
        log_calls(product, tool_id, [call(days * DAY, milliseconds=int(days * 10))])
    prune(product)
    assert len(stored(product, calls, tool_id)) == 4
    assert sorted(row.seconds for row in stored(product, call_tallies, tool_id)) == [60, HOUR, HOUR, HOUR, HOUR]
    monkeypatch.setattr(writing, "MOST_ROWS", len(product.rows("manager", "tool_calls")) - 2)
    prune(product)
    page = user.data("GET", f"{TOOLS}/{tool_id}/calls")
    assert (page["total"], [each["milliseconds"] for each in page["calls"]]) == (4, [0, 292])


@pytest.mark.both_databases
def test_health_weighs_the_last_day_and_the_last_few_calls(product, user, api):
    histories = [
        ("idle", [(2 * DAY, "dns", 5)]),
        ("healthy", [(2 * DAY, "dns", 5), (60, "ok", 1)]),
        ("healthy", [(90, "dns", 1), (60, "ok", 100), (30, "dns", 2)]),
        ("unsteady", [(60, "dns", 5), (30, "ok", 95)]),
        ("failing", [(60, "ok", 100), (30, "dns", 1), (20, "tls", 2)]),
        ("failing", [(60, "dns", 1)]),
    ]
    ids = [user.add_tool(api) for _ in histories]
    for tool_id, (_, batches) in zip(ids, histories, strict=True):
        for ago, outcome, count in batches:
            log_calls(product, tool_id, [call(ago, outcome)] * count)
    health = user.data("GET", f"{TOOLS}/health?ids={','.join(ids)}")["health"]
    assert [health[each]["state"] for each in ids] == [state for state, _ in histories]
    assert health[ids[3]] == {"state": "unsteady", "calls": 100, "errors": 5}


def test_bad_queries_and_other_users_are_refused(product, user, api):
    tool_id, other = user.add_tool(api), product.new_user()
    assert refusal(user("GET", f"{TOOLS}/{tool_id}/stats?span=2h")) == (400, "invalid_arguments", "span")
    assert refusal(user("GET", f"{TOOLS}/{tool_id}/calls?failed=maybe")) == (400, "invalid_arguments", "failed")
    for ids in ("", ",".join([tool_id] * 101)):
        assert refusal(user("GET", f"{TOOLS}/health?ids={ids}")) == (400, "invalid_arguments", "ids")
    assert user("GET", f"{TOOLS}/health", params={"ids": ",".join([tool_id] * 100)}).ok
    assert refusal(other("GET", f"{TOOLS}/{tool_id}/stats")) == (404, "tool_not_found")
    assert refusal(other("GET", f"{TOOLS}/health?ids={tool_id}")) == (404, "tool_not_found", "ids")
