"""No new attempt starts once the client has left, or may no longer use the tool."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.product import KEYS, TOOLS, rpc, send
from tests.support.servers import Reply
from tests.support.waiting import eventually

RETRYING = {"name": "pay", "method": "POST", "retry": {"max_attempts": 4, "delay_seconds": 0.2}}
CALL = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "pay"}}


def hold_first_request(api, reply):
    release = threading.Event()
    api.will(lambda _: release.wait(60) and reply, reply)
    return release


def logged_attempts(user, tool_id):
    return [call["attempts"] for call in eventually(lambda: user.data("GET", f"{TOOLS}/{tool_id}/calls")["calls"])]


def take_away(product, user, key, how):
    if how == "revoke":
        user.data("DELETE", f"{KEYS}/{key['id']}")
    elif how == "narrow":
        user.data("PUT", f"{KEYS}/{key['id']}", {"external_tools": []})
    else:
        assert product.ask_manager("PUT", f"/users/{user.id}", {"disabled": True}).ok


@pytest.mark.parametrize("size", [0, 300_000], ids=["small", "large"])
@pytest.mark.parametrize("is_batch", [False, True], ids=["retry", "batch"])
@pytest.mark.slow("waits for the call log")
def test_nothing_more_is_sent_after_the_client_has_left(product, user, api, is_batch, size):
    tool_id = user.add_tool(api, request_body={"properties": {"note": {"type": "string"}}}, **RETRYING)
    # The delay keeps the reply from arriving in the same instant as the disconnect.
    key, release = user.add_key(tool_id), hold_first_request(api, Reply({}, 200 if is_batch else 503, delay=0.3))
    call = CALL | {"params": {"name": "pay", "arguments": {"note": "x" * size}}}
    body = json.dumps([call] * 3 if is_batch else call).encode()
    with socket.create_connection(("127.0.0.1", product.manager_port)) as connection:
        head = f"POST /mcp HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key['key']}\r\nContent-Length: {len(body)}"
        connection.sendall(head.encode() + b"\r\n\r\n" + body)
        eventually(lambda: api.seen)
    release.set()
    assert (logged_attempts(user, tool_id), len(api.seen)) == ([1], 1)


@pytest.mark.parametrize("how", ["revoke", "narrow", "disable"])
def test_no_retry_starts_after_access_has_ended(product, user, api, how):
    key, release = user.add_key(user.add_tool(api, **RETRYING)), hold_first_request(api, Reply(status=503))
    with ThreadPoolExecutor() as pool:
        calling = pool.submit(rpc, key, "tools/call", name="pay")
        eventually(lambda: api.seen)
        take_away(product, user, key, how)
        release.set()
    assert (calling.result().json()["result"]["isError"], len(api.seen)) == (True, 1)


@pytest.mark.parametrize("how", ["revoke", "narrow", "disable"])
def test_the_rest_of_a_batch_fails_after_access_has_ended(product, user, api, how):
    key, release = user.add_key(user.add_tool(api, **RETRYING)), hold_first_request(api, {})
    batch, headers = [CALL | {"id": number} for number in range(3)], {"Authorization": f"Bearer {key['key']}"}
    with ThreadPoolExecutor() as pool:
        calling = pool.submit(send, "POST", key["mcp_url"], json=batch, headers=headers)
        eventually(lambda: api.seen)
        take_away(product, user, key, how)
        release.set()
    answers = [(each["id"], "error" in each) for each in calling.result().json()]
    assert (answers, len(api.seen)) == ([(0, False), (1, True), (2, True)], 1)


def test_retries_go_on_for_a_client_that_waits(user, api):
    api.will(Reply(status=503), Reply(status=503), {})
    key = user.add_key(user.add_tool(api, **RETRYING))
    assert (rpc(key, "tools/call", name="pay").json()["result"]["isError"], len(api.seen)) == (False, 3)


@pytest.mark.slow("starts an agent of its own")
def test_a_chat_ends_with_its_key(product, user, api, model):
    user.add_agent(user.add_tool(api, **RETRYING))
    key, release = user.add_key(agents=["helper"]), hold_first_request(api, {})
    chat = {"model": "helper", "messages": [{"role": "user", "content": '{"pay": {}}'}]}
    url, headers = key["openai_base_url"] + "/chat/completions", {"Authorization": f"Bearer {key['key']}"}
    with ThreadPoolExecutor() as pool:
        chatting = pool.submit(send, "POST", url, json=chat, headers=headers)
        eventually(lambda: api.seen)
        take_away(product, user, key, "revoke")
        status = chatting.result().status_code
        release.set()
    assert (status, len(model.seen)) == (401, 1)


def test_a_test_is_not_retried_for_a_user_who_has_been_disabled(product, user, api):
    tool_id, release = user.add_tool(api, **RETRYING), hold_first_request(api, Reply(status=503))
    with ThreadPoolExecutor() as pool:
        testing = pool.submit(user.data, "POST", f"{TOOLS}/{tool_id}/test")
        eventually(lambda: api.seen)
        take_away(product, user, None, "disable")
        release.set()
    assert (testing.result()["attempts"], len(api.seen)) == (1, 1)
