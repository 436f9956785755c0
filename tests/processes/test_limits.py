"""Input past each limit, sent to an installation whose processes have too little memory to take it in."""

import gzip
import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.support.product import SECRET, TOOLS, Product, definition, listed, refusal, rpc, send
from tests.support.servers import HANG_UP, Api, Reply, redirect
from tests.support.waiting import eventually

MIB = 2**20
SPARE_MEMORY = 300 * MIB


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    if not hasattr(psutil.Process, "rlimit"):
        pytest.skip("Only Linux can cap the memory of a running process.")
    with Product(tmp_path_factory.mktemp("capped"), "--workers", "1") as running:
        services = running.processes("webapp") + running.processes("agent_manager")
        for process in services:
            process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + SPARE_MEMORY,) * 2)
        yield running
        assert running.processes("webapp") + running.processes("agent_manager") == services
        assert "Traceback" not in running.output


@pytest.fixture(scope="module")
def user(product):
    return product.new_user()


def nested(levels, inner=1):
    for _ in range(levels):
        inner = [inner]
    return inner


def doubling(levels, prefix, keyword="allOf"):
    """Each schema refers twice to the next."""
    return {f"s{n}": {keyword: [{"$ref": f"{prefix}s{n + 1}"}] * 2} for n in range(levels)} | {f"s{levels}": {}}


def value(schema, **more):
    return {"method": "POST", "request_body": {"properties": {"value": schema}, **more}}


def call(user, api, arguments=None, **changes):
    """Whether it failed, and its text."""
    key = user.add_key(user.add_tool(api, name=(name := "t" + os.urandom(4).hex()), **changes))
    result = rpc(key, "tools/call", name=name, arguments=arguments).json()["result"]
    return result["isError"], result["content"][0]["text"]


TO_THE_CPU_LIMIT = pytest.mark.slow("computes until the limit on CPU time stops it")
BACKTRACKING = {"pattern": "(?=.*x)a"}
DEFINITIONS = {
    "size": ({"description": "x" * MIB}, "too_large", "1 MiB"),
    "request": ({"description": "x" * 9 * MIB}, "too_large", "8 MiB"),
    "depth": (value({"examples": nested(64)}), "invalid_config", "64 levels"),
    "url": ({"url": "https://api.test/" + "x" * 4000}, "invalid_url", "4000"),
    "timeout": ({"timeout": 301}, "invalid_config", "timeout: Must be at most 300"),
    "no timeout": ({"timeout": 0}, "invalid_config", "timeout: Must be at least 1"),
    "attempts": ({"retry": {"max_attempts": 11}}, "invalid_config", "max_attempts: Must be at most 10"),
    "delay": ({"retry": {"delay_seconds": 61}}, "invalid_config", "delay_seconds: Must be at most 60"),
    "references": (value({"$ref": "#/$defs/s0"}, **{"$defs": doubling(25, "#/$defs/")}), "invalid_config", "5000"),
    "default": pytest.param(
        value(BACKTRACKING | {"default": "a" * 200_000}),
        "invalid_config",
        "too much time or memory",
        marks=TO_THE_CPU_LIMIT,
    ),
    "secrets": pytest.param(
        {"headers": {f"X-Api-Key-{n}": "!$&*-_.~" * (2000 - n) for n in range(6)}},
        "invalid_auth",
        "too much time or memory",
        marks=TO_THE_CPU_LIMIT,
    ),
}


@pytest.mark.parametrize(("changes", "code", "named"), DEFINITIONS.values(), ids=DEFINITIONS)
def test_a_definition_past_a_limit_is_refused_by_name(user, api, changes, code, named):
    response = user("POST", TOOLS, definition(api, **changes))
    assert refusal(response)[1] == code
    assert named in response.json()["message"]


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
SHARED_PARAMETER = {
    "openapi": "3.1.0",
    "paths": {f"/{n}": {"get": {"parameters": [{"$ref": "#/components/parameters/p"}]}} for n in range(5000)},
    "components": {"parameters": {"p": {"name": "p", "in": "query", "schema": {"enum": ["x" * 900_000]}}}},
}
VARIABLES = {
    "variable": [{"key": f"v{n}", "value": f"{{{{v{n + 1}}}}}" * 200} for n in range(5)],
    "item": [{"request": "https://api.test/?q={{v0}}"}],
}
DESCRIPTIONS = {
    "size": (" " * (20 * MIB + 1), "20 MiB"),
    "aliases": ("openapi: 3.1.0\n" + ALIASES, "expand too far"),
    "references": (json.dumps(SHARED_PARAMETER), "expand too far"),
    "variables": (json.dumps(VARIABLES), "expand too far"),
    "YAML depth": ("openapi: " + "[" * MIB, "200 levels"),
    "JSON depth": ("[" * MIB, "levels deep"),
    "operations": ("curl https://api.test/\n" * 10_001, "10000"),
}


@pytest.mark.parametrize(("content", "named"), DESCRIPTIONS.values(), ids=DESCRIPTIONS)
def test_a_description_past_a_limit_is_refused_by_name(user, content, named):
    response = user("POST", TOOLS + "/import", data={"dry_run": "true"}, files={"file": content})
    assert response.status_code in (400, 413)
    assert named in response.json()["message"].replace(",", "")


def test_an_operation_whose_references_double_is_skipped(user):
    body = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/s0"}}}}
    schemas = doubling(25, "#/components/schemas/", "anyOf")
    description = {"openapi": "3.1.0", "paths": {"/": {"put": {"requestBody": body}}}}
    files = {"file": json.dumps(description | {"components": {"schemas": schemas}})}
    [skipped] = user.data("POST", TOOLS + "/import", data={"dry_run": "true"}, files=files)["skipped"]
    assert "more than 5000 schemas" in skipped["reason"]


def test_a_reply_past_the_limit_is_refused_before_it_is_unpacked(user, api):
    bomb = gzip.compress(bytes(16 * MIB)) * 64
    for reply in (Reply(bytes(10 * MIB + 1)), Reply(bomb, headers={"Content-Encoding": "gzip"})):
        api.will(reply)
        assert call(user, api) == (True, "The reply is larger than 10 MiB. Ask the API for less.")


def test_a_deep_reply_at_the_limit_is_cut(user, api):
    api.will(nested(120, ["x" * 96] * 100_000))
    failed, text = call(user, api)
    assert (failed, json.loads(text)["result"]) == (False, nested(120, ["x" * 96] * text.count("x" * 96)))
    assert 90_000 < len(text) <= 100_000


def test_a_select_that_multiplies_is_stopped(user, api):
    mapping = {"select": "|".join(["join('', [@, @])"] * 40), "data_field": "text"}
    api.will({"text": "x"})
    assert call(user, api, response_mapping=mapping) == (True, "select failed: It takes too much time or memory.")


@pytest.mark.slow("sends megabytes through side processes")
def test_large_arguments_are_sent_or_refused_by_name(user, api):
    numbers = list(range(500_000))
    assert call(user, api, {"value": numbers}, **value({"items": {"type": "integer"}})) == (False, '{"ok":true}')
    assert api.last.json == {"value": numbers}
    refused = call(user, api, {"value": numbers}, **value({"items": {"type": "string"}}))
    assert refused == (True, 'Invalid arguments. value.0: Must be of type "string".')
    assert "64 levels" in call(user, api, {"value": nested(600)}, **value({}))[1]
    filled = value({"items": {"properties": {"text": {"default": "x" * 100_000}}}})
    assert "32 MiB" in call(user, api, {"value": [{}] * 400}, **filled)[1]
    assert len(api.seen) == 1


def test_a_large_request_is_arguments_or_is_refused(user, api):
    key = user.add_key(user.add_tool(api))
    assert rpc(key, "ping", padding="x" * 200_000).status_code == 413
    assert rpc(key, "tools/call", arguments={"city": "x" * 8 * MIB}).status_code == 413


@TO_THE_CPU_LIMIT
def test_other_users_are_served_while_a_pattern_backtracks(product, user, api):
    def is_checking():
        [_, worker] = product.processes("agent_manager")
        return any(child.status() == psutil.STATUS_RUNNING for child in worker.children())

    other = product.new_user()
    with ThreadPoolExecutor(1) as pool:
        key = other.add_key(other.add_tool(api, name="light", **value(BACKTRACKING)))
        heavy = pool.submit(call, user, api, {"value": "a" * 90_000}, **value(BACKTRACKING))
        eventually(is_checking)
        answered = 0
        while not heavy.done():
            assert not rpc(key, "tools/call", name="light", arguments={"value": "ax"}).json()["result"]["isError"]
            answered += 1
    failed, text = heavy.result()
    assert (failed, "too much time or memory" in text) == (True, True)
    # Had the two shared a process, at most the calls before and after the heavy one would be counted.
    assert answered > 5


@contextmanager
def sparing_the_worker(product):
    """By its CPU time, which a busy machine does not change. Side processes have their own."""
    [_, worker] = product.processes("agent_manager")
    before = worker.cpu_times().user
    yield
    assert worker.cpu_times().user - before < 0.25


MANY = [0.5] * 1_500_000
# Its pattern is slow to compile, and is tried on any text that has the digits.
PUNCTUATED = {"type": "api_key", "name": "X-Key", "key": "127" + "!$&*-_.~" * 600}


@pytest.mark.slow("starts an agent of its own")
def test_a_large_completion_request_is_read_in_isolation(product, user):
    key = user.add_key()

    def complete(**body):
        url, headers = key["openai_base_url"] + "/chat/completions", {"Authorization": f"Bearer {key['key']}"}
        return send("POST", url, json={"model": "none", **body}, headers=headers).json()["error"]

    with sparing_the_worker(product):
        assert complete(messages=MANY)["message"] == "Invalid arguments. messages: The length must be at most 1000."
        assert complete(messages=[{"role": "user", "content": "Hi"}], tools=MANY)["code"] == "agent_not_found"


@pytest.mark.parametrize("saved", [True, False])
@pytest.mark.slow("sends 1.5 million values there and back")
def test_a_large_test_is_read_in_isolation_both_ways(product, user, api, saved):
    path = f"{TOOLS}/{user.add_tool(api, **value({}))}/test" if saved else TOOLS + "/test"
    draft = {} if saved else {"tool": definition(api, **value({}))}
    api.will(lambda seen: seen.json)
    with sparing_the_worker(product):
        report = user.data("POST", path, draft | {"test_params": {"value": MANY}})
    assert report["sample_response"] == api.last.json == {"value": MANY}
    assert report["request"]["body"] == api.last.body[:99_999].decode() + "…"
    too_deep = user("POST", path, draft | {"test_params": {"value": nested(600, "x" * 200_000)}})
    assert (refusal(too_deep)[1], "64 levels" in too_deep.json()["message"]) == ("invalid_arguments", True)


@pytest.mark.slow("sends megabytes through side processes")
def test_a_large_answer_of_a_token_endpoint_is_read_in_isolation(product, user, api):
    auth = {"type": "oauth2", "token_url": api.url + "/token", "client_id": "id", "client_secret": SECRET}
    with sparing_the_worker(product):
        api.will({"access_token": "a-good-token", "more": MANY}, {"ok": True})
        assert call(user, api, auth=auth) == (False, '{"ok":true}')
        for more in ({"more": MANY[:500_000]}, {"id_token": PUNCTUATED["key"]}):
            api.will(Reply({"error": f"Not {SECRET}", **more}, 500))
            assert call(user, api, auth=auth)[1].endswith("It answered 500: Not ********")


def test_a_secret_that_is_slow_to_mask_is_masked_in_isolation(product, user, api):
    with Api(HANG_UP) as elsewhere, sparing_the_worker(product):
        api.will(redirect(elsewhere.url))
        report = user.data("POST", f"{TOOLS}/{user.add_tool(api, auth=PUNCTUATED)}/test", {})
    assert (report["error"]["code"], report["request"]["headers"]["X-Key"]) == ("connect", "********")


def test_keys_share_one_copy_of_a_tool_list(product, user, api):
    tool_id = user.add_tool(api, name="long", **value({"description": "x" * 900_000}))
    [_, worker] = product.processes("agent_manager")
    assert listed(user.add_key(tool_id)) == ["long"]
    before = worker.memory_info().rss
    assert [listed(user.add_key(tool_id)) for _ in range(40)] == [["long"]] * 40
    assert worker.memory_info().rss - before < 15 * MIB
