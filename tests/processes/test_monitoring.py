"""Metrics and log lines, from real workers."""

import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from agent_manager.calls.metrics import OUTCOMES
from agent_manager.log_limit import LINES_PER_SECOND
from tests.support.calls import manager_engine
from tests.support.descriptions import PETS
from tests.support.product import AGENTS, ROOT, SECRET, TOOLS, Product, rpc, send
from tests.support.servers import Reply
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    """Of its own, since these tests count everything, and break things."""
    with Product(tmp_path_factory.mktemp("monitored")) as running:
        yield running


def scrape(product):
    response = send(
        "GET", product.manager_url + "/metrics", headers={"Authorization": f"Bearer {product.manager_token}"}
    )
    return {
        (sample.name.removeprefix("toolcrib_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def lines(product, request_id):
    """Each without its time and id, and with any duration as N."""
    found = re.findall(rf"(?m)^\S+Z (\w+ \w+) \[{re.escape(request_id)}\] (.*)$", product.output)
    return [re.sub(r"ms=\d+", "ms=N", " ".join(parts)) for parts in found]


@contextmanager
def without_table(product, name):
    with manager_engine(product).begin() as connection:
        connection.exec_driver_sql(f"ALTER TABLE {name} RENAME TO hidden")
    try:
        yield
    finally:
        with manager_engine(product).begin() as connection:
            connection.exec_driver_sql(f"ALTER TABLE hidden RENAME TO {name}")


def test_metrics_add_up_across_workers_and_outlive_them(product, user, api):
    assert send("GET", product.manager_url + "/metrics").status_code == 401
    tool_id = user.add_tool(api, name="t", retry={"max_attempts": 2, "delay_seconds": 0})
    key = user.add_key(tool_id)
    eventually(lambda: scrape(product)["worker_starts_total",] == 2)
    before = scrape(product)

    def growth():
        now = scrape(product)
        assert now.keys() == before.keys()
        return {series: now[series] - before[series] for series in now if now[series] != before[series]}

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: rpc(key, "tools/call", name="t"), range(60)))
    rpc(key, "tools/call", name="t", arguments={"town": "x"})
    rpc(key | {"key": "wrong"}, "ping")
    api.will(Reply(status=500, delay=0.06))
    user.data("POST", f"{TOOLS}/{tool_id}/test")
    expected = {
        ("calls_total", "ok", "mcp"): 60,
        ("calls_total", "invalid_arguments", "mcp"): 1,
        ("calls_total", "http_status", "test"): 1,
        ("call_retries_total", "test"): 1,
        ("call_duration_seconds_count", "mcp"): 60,
        ("call_duration_seconds_bucket", "60.0", "test"): 1,
        ("failed_requests_total", "mcp", "401"): 1,
    }
    eventually(lambda: expected.items() <= growth().items())
    counted = growth()
    assert counted["call_duration_seconds_sum", "test"] >= 0.12
    assert ("call_duration_seconds_bucket", "0.1", "test") not in counted

    for worker in product.processes("agent_manager")[1:]:
        worker.kill()
    eventually(lambda: growth() == counted | {("worker_starts_total",): 2})


def test_every_outcome_has_a_series():
    source = "".join(path.read_text() for path in (ROOT / "toolcrib").rglob("*.py"))
    codes = set(re.findall(r'CallError\(\s*"(\w+)"', source))
    assert {"dns", "timeout"} <= codes <= set(OUTCOMES)


def test_calls_are_counted_while_their_log_is_away_and_written_once_it_is_back(product, user, api):
    tool_id = user.add_tool(api, name="t")
    key, before = user.add_key(tool_id), scrape(product)["calls_total", "ok", "mcp"]
    with without_table(product, "tool_call_tallies"):
        assert not any(rpc(key, "tools/call", name="t").json()["result"]["isError"] for _ in range(3))
        eventually(lambda: scrape(product)["calls_total", "ok", "mcp"] == before + 3)
        eventually(lambda: "The call log could not be written" in product.output)
    eventually(lambda: user.data("GET", f"{TOOLS}/{tool_id}/calls")["total"] == 3)
    assert user.data("GET", f"{TOOLS}/{tool_id}/calls")["listed"] == 3


def test_one_id_follows_a_request_through_both_logs(product, user, api):
    tool_id = user.add_tool(api)
    ref = user.data("GET", f"{TOOLS}/{tool_id}")["tool_ref_id"]
    request_id = user("POST", f"{TOOLS}/{tool_id}/test").headers["X-Request-ID"]
    eventually(lambda: len(lines(product, request_id)) == 3)
    assert set(lines(product, request_id)) == {
        f"manager INFO call tool={tool_id} version=1 source=test caller=- outcome=ok status=200 attempts=1 ms=N",
        f"manager INFO POST /tools/{ref}/test status=200 ms=N",
        f"webapp INFO POST {TOOLS}/{tool_id}/test status=200 ms=N user={user.id}",
    }


def test_an_import_keeps_its_id_in_its_threads(product, user, api):
    form = {"text": PETS.replace("SERVER", api.url), "auth": '{"type": "none"}'}
    made = user.data("POST", TOOLS + "/import", data=form, headers={"X-Request-ID": "import-1"})["tools"]
    assert len(made) > 1
    eventually(
        lambda: lines(product, "import-1").count("manager INFO POST /tools/generate status=200 ms=N") == len(made)
    )


@pytest.mark.parametrize("offered", ["Ab.1_2:3=4/5+6-7", "x" * 128, "", "x" * 129, "two words", "a]b", "-", "é", "%s"])
def test_only_a_well_formed_id_is_taken_and_every_reply_has_one(product, offered):
    paths = [product.url + path for path in ("/healthz", "/api/nothing", "/static/site.css")]
    paths += [product.manager_url + path for path in ("/healthz", "/mcp", "/metrics", "/v1/nothing")]
    given = [send("GET", url, headers={"X-Request-ID": offered}).headers["X-Request-ID"] for url in paths]
    if len(offered) in (16, 128):
        assert set(given) == {offered}
    else:
        assert len({re.fullmatch("[0-9a-f]{16}", each)[0] for each in given}) == len(paths)


def test_lines_hold_no_token_name_or_query(product, user):
    headers, token = {"X-Request-ID": "private-parts"}, str(uuid.uuid4())
    for path in (f"/setup/{token}", f"/{token}", f"{TOOLS}?q={token}", f"{AGENTS}/name{token}"):
        user("GET", path, headers=headers)
    send("GET", f"{product.manager_url}/{token}?key={token}", headers=headers)
    assert eventually(lambda: lines(product, "private-parts")[4:] and lines(product, "private-parts")) == [
        "webapp INFO GET /setup/<token> status=404 ms=N error=not_found",
        "webapp INFO GET <unknown> status=404 ms=N error=not_found",
        f"webapp INFO GET {TOOLS} status=200 ms=N user={user.id}",
        f"webapp INFO GET {AGENTS}/<name> status=404 ms=N error=agent_not_found user={user.id}",
        "manager INFO GET <unknown> status=401 ms=N error=unauthorized",
    ]


def test_over_mcp_only_failures_have_lines_and_only_so_many(product, user, api):
    tool_id = user.add_tool(api, name="t")
    key = user.add_key(tool_id)
    rpc(key, "tools/call", {"X-Request-ID": "works"}, name="t")
    rpc(key, "tools/call", {"X-Request-ID": "unknown"}, name="other")
    assert eventually(lambda: lines(product, "unknown")) == ["manager INFO POST /mcp status=200 ms=N error=-32602"]
    assert lines(product, "works") == []

    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "t", "arguments": {"x": 1}}}
    headers = {"Authorization": f"Bearer {key['key']}", "X-Request-ID": "flood"}
    send("POST", key["mcp_url"], json=[message] * 50, headers=headers)

    def left_out():
        return sum(map(int, re.findall(r"\[-\] (\d+) failed calls had no line", product.output)))

    eventually(lambda: len(lines(product, "flood")) + left_out() == 50)
    assert LINES_PER_SECOND <= len(lines(product, "flood")) < 50
    assert f"source=mcp caller={key['id']} outcome=invalid_arguments" in lines(product, "flood")[0]


def test_every_line_of_a_crash_has_the_id(product, user, api):
    tool_id = user.add_tool(api, name="t")
    key = user.add_key(tool_id)
    with manager_engine(product).begin() as connection:
        connection.exec_driver_sql("UPDATE tool_versions SET definition = 'broken' WHERE tool_id = ?", (tool_id,))
    start = len(product.output)
    replies = [
        user("GET", f"{TOOLS}/{tool_id}/config", headers={"X-Request-ID": "crash"}),
        rpc(key, "tools/call", {"X-Request-ID": "crash"}, name="t"),
    ]
    assert [(each.status_code, each.headers["X-Request-ID"]) for each in replies] == [(500, "crash")] * 2
    eventually(lambda: sum("JSONDecodeError" in line for line in lines(product, "crash")) >= 2)
    assert "manager WARNING POST /mcp status=500 ms=N error=internal_error" in lines(product, "crash")
    tracebacks = [line for line in product.output[start:].splitlines() if " INFO " not in line]
    assert len(tracebacks) > 20
    assert all(" [crash] " in line for line in tracebacks)


@pytest.mark.slow("starts four programs of its own")
def test_each_service_takes_its_level_also_under_plain_gunicorn(new_product, api):
    product = new_product()
    assert "TOOLCRIB_LOG_LEVEL" in product.run("toolcrib", "manager", TOOLCRIB_LOG_LEVEL="loud").stderr
    assert product.run("flask", "db", "upgrade", cwd=ROOT).returncode == 0
    try:
        manager = product.start("toolcrib", "manager", TOOLCRIB_LOG_LEVEL="debug")
        address = f"127.0.0.1:{product.port}"
        product.start("gunicorn", "wsgi:app", "--bind", address, cwd=ROOT, TOOLCRIB_LOG_LEVEL="WARNING")
        product.wait_until_up(product.url, product.manager_url)
        user = product.new_user()
        tool_id = user.add_tool(api, name="t")
        key = user.add_key(tool_id)
        rpc(key, "tools/call", {"X-Request-ID": "works"}, name="t")
        # At once, so that the call is still waiting to be written.
        manager.terminate()
        manager.wait(30)
        assert [line.split()[1:3] for line in lines(product, "works")] == [["INFO", "call"], ["DEBUG", "POST"]]
        assert len(product.rows("manager", "tool_calls")) == 1
        user("GET", f"{TOOLS}/{tool_id}/calls", headers={"X-Request-ID": "away"})
        assert lines(product, "away")[-1] == (
            f"webapp WARNING GET {TOOLS}/{tool_id}/calls status=503 ms=N error=am_unavailable user={user.id}"
        )
        assert not any(text in product.output for text in ("webapp INFO", SECRET, key["key"], product.manager_token))
    finally:
        manager.kill()
        product.__exit__()
