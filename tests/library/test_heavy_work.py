import asyncio
import json
import os
import threading
import time

import psutil
import pytest

from tests.library.helpers import INTEGER, STRING, array, members, refused, tool
from tests.support.waiting import eventually
from toolcrib import executor
from toolcrib.caching import cached
from toolcrib.executor import try_out
from toolcrib.isolation import pool
from toolcrib.isolation.risk import select_limit
from toolcrib.names import Namer

NODE = {"$ref": "#/$defs/node"}
# Not ordinary, so that each call of a tool with it runs in a side process.
LOOKAHEAD = {"type": "string", "pattern": "^(?!x)"}


def argument_limit(schema, **defs):
    return tool(request_body=members(value=schema) | {"$defs": defs}).signature.argument_limit


@pytest.mark.parametrize(
    "schema",
    [
        STRING | {"pattern": r"^[\w.-]{1,64}@\w+$", "default": "a@b"},
        array(members(id=INTEGER, state={"enum": ["open", "shipped"]}), uniqueItems=True),
        {"anyOf": [NODE, {"type": "null"}]},
    ],
)
def test_ordinary_calls_stay_on_the_event_loop(schema):
    assert 2000 < argument_limit(schema, node=members(name=STRING)) < 50_000


@pytest.mark.parametrize(
    "schema",
    [
        LOOKAHEAD,
        {"propertyNames": LOOKAHEAD},
        {"patternProperties": {r"(a)\1": {}}},
        {"pattern": r"\p{L}{100}"},
        {"unevaluatedProperties": False},
        NODE,
        array(members(text={"default": "x" * 500_000})),
    ],
)
def test_what_has_no_bound_never_runs_there(schema):
    assert argument_limit(schema, node=array(NODE)) < len('{"value":[]}')


def test_a_select_that_can_multiply_its_input_is_risky():
    for expression in ("orders[].id", "items[?open].{id: id, tags: tags[0]}[:10]", "sort_by(rows, &at)[-1]"):
        assert select_limit(expression) > 2000
    for expression in ("|".join(["[@,@]"] * 20), "join(a, b)", "to_string(" * 20 + "@" + ")" * 20, "[@,@]|[@,@]"):
        assert select_limit(expression) == 0


def test_a_call_made_in_a_side_process_is_the_same_call(api, call):
    body = members(text=LOOKAHEAD, count=INTEGER, api_key={"const": "sk-4f9a7Qx2Lm8Zr5Tb"})
    settings = {"method": "POST", "request_body": body, "headers": {"X-Id": "{{uuid}}"}}
    api.will(lambda seen: [seen.json] * 5000)
    outcome = call({"text": "é", "count": "7"}, using=try_out, response_mapping={"select": "[0]"}, **settings)
    assert api.last.json == {"text": "é", "count": 7, "api_key": "sk-4f9a7Qx2Lm8Zr5Tb"}
    assert outcome.result == json.loads(outcome.reply)[-1] == json.loads(outcome.request.body)
    assert (outcome.result["api_key"], outcome.request.headers["X-Id"]) == ("********", api.last.headers["X-Id"])
    [problem] = refused(call, {"text": "x"}, **settings).details
    assert (problem.field, problem.message.values) == ("text", {"pattern": "^(?!x)"})


def test_a_side_process_is_reused_is_replaced_and_sees_no_keys(monkeypatch):
    monkeypatch.setenv("A_KEY", "secret")
    with pytest.raises(pool.TooHeavy):
        pool.run(bytearray, 2 * pool.MAX_MEMORY_BYTES)
    first = psutil.Process(pool.run(os.getpid))
    assert (pool.run(os.getpid), pool.run(os.getenv, "A_KEY")) == (first.pid, None)
    first.kill()
    eventually(lambda: not first.is_running())
    assert pool.run(os.getpid) != first.pid


def test_one_queue_does_not_hold_up_another():
    release = threading.Event()

    async def scenario():
        waiting = [asyncio.create_task(pool.in_turn("heavy", release.wait)) for _ in range(50)]
        await asyncio.sleep(0)
        await pool.in_turn("light", release.set)
        return await asyncio.gather(*waiting)

    assert asyncio.run(scenario()) == [True] * 50


def test_work_keeps_its_turn_when_its_caller_gives_up():
    release, order = threading.Event(), []

    async def scenario():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(pool.in_turn("one", lambda: order.append(release.wait(30) and "first")), 0.05)
        second = asyncio.create_task(pool.in_turn("one", lambda: order.append("second")))
        await asyncio.wait([second], timeout=0.2)
        release.set()
        await second

    asyncio.run(scenario())
    assert order == ["first", "second"]


def test_one_instance_does_not_wait_for_the_cached_value_of_another():
    both_inside = threading.Barrier(2, timeout=30)

    class Slow:
        @cached
        def value(self):
            return both_inside.wait()

    threading.Thread(target=lambda: Slow().value).start()
    slow = Slow()
    assert slow.value == slow.value in (0, 1)


def test_each_numbered_name_takes_a_few_looks():
    class Counting(set):
        looks = 0

        def __contains__(self, name):
            self.looks += 1
            return super().__contains__(name)

    namer, taken = Namer(), Counting()
    for _ in range(1000):
        taken.add(namer.unique("x" * 70, taken))
    assert (len(taken), max(map(len, taken)), taken.looks) == (1000, 64, 1999)


def test_a_call_that_waited_for_its_turn_asks_whether_it_is_still_wanted(api, call):
    async def queued_behind_another_job(network, tool, arguments):
        async def never():
            return False

        other_job = asyncio.create_task(pool.run_for(tool.owner, time.sleep, 0.3))
        await asyncio.sleep(0)
        outcome = await executor.call(network, tool, arguments, never)
        await other_job
        return outcome

    outcome = call({"text": "a"}, using=queued_behind_another_job, request_params=members(text=LOOKAHEAD))
    assert (outcome.error.code, api.seen) == ("abandoned", [])
