"""The test panel: what it sends, and what it says happened."""

import base64
import json
import shlex

import pytest
from playwright.sync_api import expect

from tests.support.product import TOOLS, definition
from tests.support.servers import Reply
from tests.support.waiting import eventually

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
FILE = {"type": "string", "format": "binary"}


@pytest.fixture
def report(page):
    return page.locator("[data-report]")


@pytest.fixture
def result(page):
    return page.locator("[data-swap=result]")


def mapping_of(user, tool_id):
    return user.data("GET", f"{TOOLS}/{tool_id}/config").get("response_mapping")


def pick(visitor, path):
    visitor.page.click(f"[data-path='{path}']")
    visitor.press("Use as data field")


@pytest.mark.parametrize(("method", "verdict", "requests"), [("POST", "Not sent", 0), ("GET", "Incomplete", 1)])
def test_a_test_without_its_required_arguments_is_no_success(
    visitor, page, report, user, api, method, verdict, requests
):
    params = {"properties": {"shop": {}, "note": {}, "id": {}}, "required": ["shop", "id"]}
    page.goto(f"/tools/{user.add_tool(api, method=method, request_params=params)}")
    visitor.press("Send request")
    expect(report.locator(".badge")).to_have_text(verdict)
    expect(report).to_contain_text("Fill in these required arguments: shop, id")
    assert len(api.seen) == requests


def test_a_data_field_is_tried_on_the_reply_at_hand_and_then_saved(visitor, page, report, result, user, api):
    api.will({"items": list(range(5000)), "meta": {"id": 9007199254740993}})
    page.goto(f"/tools/{(tool_id := user.add_tool(api))}")
    visitor.press("Send request")
    expect(page.locator(".tree")).to_contain_text("4900 more")
    pick(visitor, "meta")
    expect(result.locator("pre")).to_have_text('{"id":9007199254740993}')
    expect(report).to_contain_text("Data field, not saved yet: meta")
    visitor.press("Discard")
    expect(result).to_contain_text('{"items":[0,1')
    pick(visitor, "meta.id")
    expect(result.locator("pre")).to_have_text("9007199254740993")
    assert (len(api.seen), mapping_of(user, tool_id)) == (1, None)

    user.data("PUT", f"{TOOLS}/{tool_id}", definition(api, response_mapping={"error_field": "why"}))
    visitor.press("Save")
    expect(report).to_contain_text("Someone changed this")
    assert "409" in visitor.errors.pop()
    visitor.press("Save")
    expect(report).to_contain_text("Data field saved: meta.id")
    expect(page.locator("[data-swap=configuration]")).to_contain_text('"data_field": "meta.id"')
    assert (len(api.seen), mapping_of(user, tool_id)) == (1, {"data_field": "meta.id", "error_field": "why"})


def test_an_unsaved_data_field_outlives_another_test_and_asks_before_it_is_lost(visitor, page, result, user, api):
    api.will({"n": 1}, {"n": 2})
    page.goto(f"/tools/{user.add_tool(api)}")
    visitor.press("Send request")
    pick(visitor, "n")
    expect(result.locator("pre")).to_have_text("1")
    visitor.press("Send request")
    expect(result.locator("pre")).to_have_text("2")
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.type))
    visitor.press("Agents")
    expect(page.locator("h1")).to_have_text("Agents")
    assert asked == ["beforeunload"]


def test_the_forms_mapping_is_applied_as_it_is_typed(visitor, page, report, result, user, api):
    api.will(Reply(b"<shop><order><id>a1</id></order></shop>", headers={"Content-Type": "application/xml"}))
    page.goto(f"/tools/{user.add_tool(api, response_mapping={'data_field': 'wrong'})}/edit")
    visitor.press("Send request")
    expect(report.locator(".badge")).to_have_text("Failed")
    pick(visitor, "shop.order")
    expect(result.locator("pre")).to_have_text('{"id":"a1"}')
    expect(report.locator(".badge")).to_have_text("Succeeded")
    expect(report).to_contain_text("not saved until you press Save")
    page.fill("#select", "[id]")
    expect(result.locator("pre")).to_have_text('["a1"]')
    page.fill("#data_field", "shop.nothing")
    expect(result).to_contain_text("is not in the reply")
    assert len(api.seen) == 1


def test_headers_images_and_other_files_are_shown(visitor, page, report, user, api):
    api.will(
        Reply(PIXEL, headers={"Content-Type": "image/png", "X-Total-Count": "70"}),
        Reply(b"%PDF-\0\xff", headers={"Content-Type": "application/pdf"}),
        Reply(b"<svg onload='alert(1)'/>", headers={"Content-Type": "image/svg+xml"}),
    )
    page.goto(f"/tools/{user.add_tool(api)}")
    visitor.press("Send request")
    expect(report.locator("img")).to_have_js_property("naturalWidth", 1)
    expect(report).to_contain_text("X-Total-Count: 70", ignore_case=True)
    visitor.press("Send request")
    with page.expect_download() as download:
        visitor.press("Download reply.pdf")
    assert download.value.path().read_bytes() == b"%PDF-\0\xff"
    visitor.press("Send request")
    expect(report).to_contain_text("svg")
    expect(report.locator("img, svg")).to_have_count(0)


@pytest.mark.parametrize("where", ["", "/edit"])
def test_chosen_files_reach_the_api(visitor, page, report, user, api, where):
    body = {"properties": {"photo": FILE, "scans": {"type": "array", "items": FILE}, "unused": FILE}}
    tool_id = user.add_tool(api, method="POST", headers={"Content-Type": "multipart/form-data"}, request_body=body)
    page.goto(f"/tools/{tool_id}{where}")
    page.set_input_files("[name='file.photo']", {"name": "猫.png", "mimeType": "image/png", "buffer": PIXEL})
    scans = [{"name": name, "mimeType": "text/plain", "buffer": b"a\nb"} for name in ("1.txt", "2.txt")]
    page.set_input_files("[name='files.scans']", scans)
    if where:
        visitor.fill(Property_description="Draws the inputs anew.")
        expect(page.locator("[data-arguments]")).to_contain_text("Draws the inputs anew.")
    visitor.press("Send request")
    expect(report).to_contain_text("HTTP 200")
    assert 'filename="猫.png"\r\nContent-Type: image/png\r\n\r\n'.encode() + PIXEL in api.last.body
    assert (api.last.body.count(b"\r\n\r\na\nb\r\n"), b"unused" in api.last.body) == (2, False)


@pytest.mark.parametrize("method", ["POST", "PATCH"])
def test_one_click_sends_a_pasted_curl_commands_own_request(visitor, page, report, api, method):
    body = {"count": 2, "zip": "007", "text": "\na\r\nb", "on": False, "none": None, "lines": [{"n": 1}, {"n": 2}]}
    page.goto("/tools/import")
    url = f"{api.url}/orders?q=red+shoes&limit=5"
    visitor.fill(Or_paste_it_here=f"curl -X {method} '{url}' --json {shlex.quote(json.dumps(body))}")
    visitor.press("Preview")
    visitor.press("Send request")
    expect(report).to_contain_text("HTTP 200")
    assert (api.last.method, api.last.query, api.last.json) == (method, [("q", "red shoes"), ("limit", "5")], body)


def test_a_slow_test_can_be_stopped_and_sent_again(visitor, page, report, user, api):
    api.will(Reply({"n": 1}, delay=20), {"n": 2})
    page.goto(f"/tools/{user.add_tool(api)}")
    visitor.press("Send request")
    eventually(lambda: api.seen)
    visitor.press("Stop")
    expect(page.get_by_text("You stopped waiting")).to_be_visible()
    visitor.press("Send request")
    expect(report).to_contain_text('{"n":2}')
    expect(page.get_by_text("You stopped waiting")).to_be_hidden()
