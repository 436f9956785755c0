import json

from playwright.sync_api import expect

from tests.support.product import SECRET, TOOLS, definition

INTRICATE = {
    "type": "object",
    "title": "Order",
    "required": ["id"],
    "properties": {
        "id": {"type": "integer", "minimum": 9007199254740993, "x-note": 1.0},
        "__proto__": {"type": ["string", "null"], "enum": ["a,b", "1", None]},
        "lines": {
            "type": "array",
            "minItems": 1,
            "items": {"type": "object", "properties": {"sku": {"type": "string", "required": True}}},
        },
        "tree": {"$ref": "#/$defs/Tree", "description": "两行\n文字"},
    },
    "$defs": {"Tree": {"type": "object", "additionalProperties": False}},
}


def config(user):
    return user.data("GET", f"{TOOLS}/{user.data('GET', TOOLS)['tools'][0]['id']}/config")


def add_row(button, name, kind, **parts):
    button.click()
    row = button.locator("xpath=preceding-sibling::ul/li[last()]/div[1]")
    row.locator("[data-part=name]").fill(name)
    row.locator("[data-part=type]").select_option(kind)
    for part, value in parts.items():
        control = row.locator(f"[data-part={part}]")
        control.select_option(value) if part in ("need", "place") else control.fill(value)


def test_a_tool_is_built_tested_and_saved_in_the_form(visitor, page, user, api):
    visitor.press("New tool")
    visitor.fill(Name="orders", URL=api.url + "/shops/{shop}")
    expect(page.locator("#request_params-fault")).to_contain_text('"shop" must be a property')
    page.select_option("#method", "POST")
    expect(page.locator("#auth_key")).to_be_hidden()
    page.select_option("#auth_type", "api_key")
    visitor.fill(Key_or_token=SECRET, Key_name="X-Key", Attempts="2")
    visitor.press("Add header")
    visitor.fill(Header_name="X-Id", Header_value="7")
    params, body = (page.locator(f"[data-field={name}]") for name in ("request_params", "request_body"))
    add_row(params.get_by_text("Add property"), "shop", "integer", need="required")
    add_row(body.get_by_text("Add property"), "lines", "object[]")
    add_row(
        body.get_by_text("Add nested property").last,
        "size",
        "integer",
        enum="1, 2",
        default="2",
        description="How big",
    )
    expect(page.locator("#request_params-fault")).to_be_empty()

    api.will({"data": {"a.b": [{"id": 9007199254740993}]}})
    page.fill("[name='text.shop']", "5")
    page.fill("[name='json.lines']", "[{}]")
    page.press("[name='text.shop']", "Enter")
    expect(page.locator("[data-report]")).to_contain_text("9007199254740993")
    assert (api.last.path, api.last.json, api.last.headers["X-Key"]) == ("/shops/5", {"lines": [{"size": 2}]}, SECRET)
    assert user.data("GET", TOOLS)["total"] == 0
    visitor.press("a.b")
    visitor.press("Use as data field")
    expect(page.locator("[data-report] pre").first).to_have_text('[{"id":9007199254740993}]')

    visitor.press("Save")
    expect(page.locator("h1")).to_have_text("orders")
    saved, size = config(user), {"type": "integer", "enum": [1, 2], "default": 2, "description": "How big"}
    assert saved["request_params"] == {
        "type": "object",
        "properties": {"shop": {"type": "integer"}},
        "required": ["shop"],
    }
    assert saved["request_body"]["properties"] == {
        "lines": {"type": "array", "items": {"type": "object", "properties": {"size": size}}}
    }
    assert (saved["headers"], saved["response_mapping"], saved["retry"]["max_attempts"]) == (
        {"X-Id": "7"},
        {"data_field": 'data["a.b"]'},
        2,
    )


def test_an_edit_loses_nothing_and_shows_no_secret(visitor, page, user, api):
    extras = {
        "response_mapping": {"success_field": "code", "success_value": "0"},
        "retry": {"delay_seconds": 0, "idempotent": True},
    }
    tool_id = user.add_tool(api, description="a\nb", headers={"X-Token": SECRET}, request_body=INTRICATE, **extras)
    expected = config(user)
    page.goto(f"/tools/{tool_id}/edit")
    assert SECRET not in page.content()
    body = page.locator("[data-field=request_body]")
    body.get_by_label("Property description").first.fill("edited")
    body.get_by_role("button", name="JSON").click()
    body.get_by_role("button", name="Rows").click()
    body.get_by_label("Property name").nth(2).fill("items")
    visitor.press("Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")

    properties = expected["request_body"]["properties"]
    properties["id"]["description"] = "edited"
    expected["request_body"]["properties"] = {
        "items" if name == "lines" else name: each for name, each in properties.items()
    }
    assert json.dumps(config(user)) == json.dumps(expected)
    user.data("POST", f"{TOOLS}/{tool_id}/test")
    assert (api.last.headers["X-API-Key"], api.last.headers["X-Token"]) == (SECRET, SECRET)


def test_faults_show_beside_their_fields_and_a_failed_submit_keeps_the_typing(visitor, page, user, api):
    user.add_tool(api, name="taken")
    page.goto("/tools/new")
    body = page.locator("[data-field=request_body]")
    body.get_by_role("button", name="JSON").click()
    page.fill("#request_body", '{"properties": {"a": {"type": "strng"}}}')
    expect(page.locator("#request_body-fault")).to_contain_text("properties.a.type: Must be one of")
    expect(page.locator("#name-fault")).to_be_empty()
    page.fill("#request_body", '{"type": "array"')
    body.get_by_role("button", name="Rows").click()
    expect(body.get_by_text("Rows can show only")).to_be_visible()
    page.fill("#request_body", '{"type": "array"}')
    page.select_option("#auth_type", "bearer")
    visitor.fill(Name="taken", URL=api.url, Key_or_token="typed")
    visitor.press("Save")
    expect(page.locator("#name-fault")).to_contain_text("already exists")
    assert [page.input_value(each) for each in ("#url", "#auth_key", "#request_body")] == [
        api.url,
        "typed",
        '{"type": "array"}',
    ]


def test_rows_offer_cookies_files_and_fixed_values_and_keep_the_rest(visitor, page, user, api):
    params = {
        "v": {"const": "2", "x-why": "pinned"},
        "limit": {"type": "integer", "default": 5, "maximum": 9},
        "tags": {"type": "array", "items": {"type": "string", "pattern": "^a", "format": "slug"}},
        "q": {"type": "string", "in": "query", "examples": ["shoes"]},
    }
    body = {"type": "object", "description": "Kept with no rows.", "properties": {"old": {}}}
    tool_id = user.add_tool(api, method="POST", request_params={"properties": params}, request_body=body)
    page.goto(f"/tools/{tool_id}/edit")
    in_params, in_body = (page.locator(f"[data-field={name}]") for name in ("request_params", "request_body"))
    needs = in_params.get_by_label("Optional, required or fixed")
    expect(needs.first).to_have_value("fixed")
    for row, choices in [(0, ["required"]), (1, ["fixed", "optional"]), (3, ["fixed"])]:
        for choice in choices:
            needs.nth(row).select_option(choice)
    expect(in_params.get_by_label("Fixed value")).to_have_value("shoes")
    in_params.get_by_label("Type").nth(2).select_option("string")
    add_row(in_params.get_by_text("Add property"), "theme", "string", place="cookie", need="fixed", default="dark")
    in_body.get_by_label("Remove property").click()
    assert json.loads(page.input_value("#request_body"))["description"] == body["description"]
    add_row(in_body.get_by_text("Add property"), "scans", "file[]")
    visitor.press("Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert config(user)["request_params"] == {
        "required": ["v"],
        "properties": {
            "v": {"examples": ["2"], "x-why": "pinned"},
            "limit": params["limit"],
            "tags": params["tags"]["items"],
            "q": params["q"] | {"const": "shoes"},
            "theme": {"type": "string", "in": "cookie", "const": "dark"},
        },
    }
    scans = {"type": "array", "items": {"type": "string", "format": "binary"}}
    assert config(user)["request_body"] == body | {"properties": {"scans": scans}}
    visitor.press("Send request")
    expect(page.locator("[data-report]")).to_contain_text("HTTP 200")
    assert (api.last.target, api.last.headers["Cookie"]) == ("/x?v=2&limit=5&q=shoes", "theme=dark")


def test_two_rows_of_one_name_cannot_be_saved(visitor, page, user, api):
    page.goto(f"/tools/{user.add_tool(api)}/edit")
    add_row(page.locator("[data-field=request_params]").get_by_text("Add property"), "city", "integer")
    visitor.press("Save")
    expect(page.locator("[data-part=name]:focus")).to_have_js_property("validationMessage", "Given twice.")
    assert config(user)["request_params"]["properties"] == {"city": {"type": "string"}}


def test_a_change_made_meanwhile_is_not_silently_overwritten(visitor, page, user, api):
    tool_id = user.add_tool(api)
    page.goto(f"/tools/{tool_id}/edit")
    user.data("PUT", f"{TOOLS}/{tool_id}", definition(api, description="theirs"))
    visitor.fill(Description="mine")
    visitor.press("Save")
    expect(page.get_by_role("alert")).to_contain_text("Someone changed this")
    assert config(user)["description"] == "theirs"
    visitor.press("Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert config(user)["description"] == "mine"


def test_upload_by_picker_drop_and_paste(visitor, page, api):
    def text(name):
        return json.dumps(definition(api, name=name), ensure_ascii=False, indent=1)

    page.goto("/tools/upload")
    page.set_input_files(
        "#file", {"name": "a.json", "mimeType": "application/json", "buffer": text("天气").encode("utf-16")}
    )
    expect(page.locator("h1")).to_have_text("天气")

    page.goto("/tools/upload")
    files = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a.json')); return data; }"
    page.dispatch_event(
        "[data-drop]", "drop", {"dataTransfer": page.evaluate_handle(files, text("dropped").replace('"GET"', "GET"))}
    )
    expect(page.get_by_role("alert")).to_contain_text("Line 4, column 12")
    expect(page.locator("#text")).to_be_focused()
    page.keyboard.press("Delete")
    page.keyboard.type('"G')
    page.fill("#text", page.input_value("#text").replace('"GET', '"GET"'))
    visitor.press("Create tool")
    expect(page.locator("h1")).to_have_text("dropped")
