"""Headers, files and exact numbers on their way to MCP clients, agents' models and the test report."""

import base64
import json
from types import SimpleNamespace

import pytest
from mcp_types import CallToolResult

from tests.support.chats import asking
from tests.support.product import AGENTS, SECRET, TOOLS, rpc
from tests.support.servers import Api, Reply

PNG = b"\x89PNG\r\n\x1a\n\x00\xff"
ENCODED = base64.b64encode(PNG).decode()
AMOUNT = "99999999999999.99"
HEADERS = "Response headers:\nLocation: /files/1?key=********"


def file(content_type="image/png", status=200):
    return Reply(PNG, status, {"Content-Type": content_type, "Location": f"/files/1?key={SECRET}"})


@pytest.fixture(scope="module")
def deployed(product):
    with Api() as api:
        user = product.new_user()
        tool = {"method": "POST", "request_body": {"properties": {"amount": {"type": "number"}}}}
        ids = [user.add_tool(api, name=name, confirm=name == "confirmed", **tool) for name in ("direct", "confirmed")]
        user.add_agent(*ids)
        yield SimpleNamespace(api=api, user=user, id=ids[0], key=user.add_key(ids[0]))
        user.data("DELETE", AGENTS + "/helper")


def turn(user, stream):
    """The text of each answer in one turn, approving what the agent asks for."""
    answers = [user("POST", f"{AGENTS}/helper/chat", asking("Go", stream=stream)).text]
    last = json.loads(answers[0].rpartition("data: ")[2])
    for approval in last.get("data", last)["approvals"]:
        decision = {"approved": True, "stream": stream}
        answers.append(user("POST", f"{AGENTS}/helper/approvals/{approval['id']}", decision).text)
    assert "Done." in answers[-1]
    return answers


@pytest.mark.parametrize(
    ("content_type", "kind"),
    [("image/png", "image"), ("audio/ogg", "audio"), ("application/pdf", "resource"), ("image/tiff", "resource")],
)
def test_headers_and_a_file_follow_the_result(deployed, content_type, kind):
    deployed.api.will(file(content_type))
    answer = rpc(deployed.key, "tools/call", name="direct").json()["result"]
    result, headers, block = CallToolResult.model_validate(answer).content
    assert (json.loads(result.text), headers.text) == ({"content_type": content_type, "size": len(PNG)}, HEADERS)
    held = block.resource if kind == "resource" else block
    assert (block.type, held.mime_type, held.blob if kind == "resource" else held.data) == (kind, content_type, ENCODED)


def test_the_test_report_has_the_headers_and_the_file(deployed):
    deployed.api.will(file())
    report = deployed.user.data("POST", f"{TOOLS}/{deployed.id}/test")
    assert (report["ok"], report["sent"], report["headers"]) == (True, True, {"Location": "/files/1?key=********"})
    assert report["file"] == {"content_type": "image/png", "size": len(PNG), "content": ENCODED}


@pytest.mark.parametrize(("method", "sent"), [("GET", True), ("POST", False)])
def test_a_test_without_its_required_arguments_is_not_a_call(user, api, method, sent):
    required = {"properties": {"id": {"type": "integer"}}, "required": ["id"]}
    path = f"{TOOLS}/{user.add_tool(api, method=method, request_params=required)}"
    report = user.data("POST", path + "/test")
    assert (report["ok"], report["sent"], len(api.seen)) == (sent, sent, sent)
    assert (report["connected"], report["missing_arguments"], report["error"]) == (True, True, None)
    assert user.data("GET", path + "/calls")["calls"] == []
    assert not user.data("POST", path + "/test", {"test_params": {"id": 1}})["missing_arguments"]
    assert len(user.data("GET", path + "/calls")["calls"]) == 1


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("name", ["direct", "confirmed"])
def test_an_agents_model_gets_the_headers_and_the_image(deployed, model, name, stream):
    deployed.api.will(file())
    model.will(model.calls(**{name: {}}), model.says("Done."))
    turn(deployed.user, stream)
    *_, returned, attached = model.last.json["messages"]
    assert "Location: /files/1?key=********" in returned["content"]
    assert f"data:image/png;base64,{ENCODED}" in json.dumps(attached)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("content_type", ["image/png", "audio/mpeg", "application/pdf", "application/zip"])
def test_a_model_that_cannot_take_a_file_goes_on_without_it(deployed, model, content_type, stream):
    def text_only(seen):
        return Reply({"error": "text only"}, 400) if ENCODED.encode() in seen.body else model.says("Done.")

    deployed.api.will(file(content_type))
    model.will(model.calls(direct={}), text_only)
    turn(deployed.user, stream)
    told = model.last.json["messages"][-1]["content"]
    assert HEADERS in told
    assert told.endswith("this model cannot take it.")


def test_an_image_outlasts_a_pause_and_can_still_be_left_out(deployed, model):
    deployed.api.will(file(), 1)
    model.will(model.calls(direct={}), model.calls(confirmed={}), Reply(status=413), model.says("Done."))
    turn(deployed.user, stream=False)
    assert [ENCODED.encode() in seen.body for seen in model.seen] == [False, True, True, False]


@pytest.mark.parametrize("name", ["direct", "confirmed"])
def test_an_agents_model_gets_the_headers_of_a_failure(deployed, model, name):
    deployed.api.will(Reply(status=429, headers={"Retry-After": "30"}))
    model.will(model.calls(**{name: {}}), model.says("Done."))
    turn(deployed.user, stream=False)
    assert "Retry-After: 30" in model.last.json["messages"][-1]["content"]


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("name", ["direct", "confirmed"])
def test_a_models_numbers_stay_exact(deployed, model, name, stream):
    exact, asks = f'{{"amount":{AMOUNT}}}', model.calls(**{name: {}})
    asks["choices"][0]["message"]["tool_calls"][0]["function"]["arguments"] = exact
    deployed.api.will(lambda seen: Reply(seen.body))
    model.will(asks, model.says("Done."))
    answers = turn(deployed.user, stream)
    *_, asked, returned = model.last.json["messages"]
    assert [deployed.api.last.body.decode(), asked["tool_calls"][0]["function"]["arguments"]] == [exact, exact]
    assert returned["content"] == exact
    assert all(f'"arguments":{exact}' in answer for answer in answers)
    assert f'"result":{exact}' in answers[-1]
