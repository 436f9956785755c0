"""Acting on the tools that are ticked in the list."""

from playwright.sync_api import expect

from tests.support.product import KEYS, SECRET, TOOLS, definition

AUTHS = {
    "a-open": {"type": "none"},
    "b-query": {"type": "api_key", "in": "query", "name": "appid", "key": SECRET},
    "c-bearer": {"type": "bearer", "key": SECRET},
}


def tick_all(visitor, action, at="/tools"):
    visitor.page.goto(at)
    visitor.page.get_by_label("All shown").check()
    visitor.press(action)


def sent_by(user, api, ids):
    for tool_id in ids:
        user.data("POST", f"{TOOLS}/{tool_id}/test")
    return [(seen.target, seen.headers["Authorization"]) for seen in api.seen[-len(ids) :]]


def test_each_tool_keeps_its_placement_and_the_changes_are_shown_first(visitor, page, user, api):
    ids = [user.add_tool(api, name=name, auth=auth) for name, auth in AUTHS.items()]
    tick_all(visitor, "Change credential")
    visitor.fill(Key_or_token="new")
    page.keyboard.press("Enter")
    expect(page.locator("td:nth-child(3)")).to_have_text(["Unchanged", "New credential", "New credential"])
    expect(page.locator("td:nth-child(2)")).to_have_text(["None", "API key · Query · appid", "Bearer token"])
    assert sent_by(user, api, ids[2:]) == [("/x", f"Bearer {SECRET}")]
    visitor.press("Save the changes (2)")
    expect(page.get_by_text("Done for 2 of 2 tools.")).to_be_visible()
    assert sent_by(user, api, ids) == [("/x", None), ("/x?appid=new", None), ("/x", "Bearer new")]
    for _ in range(2):
        page.go_back()
        expect(page.get_by_role("button", name="Show the changes")).to_be_visible()


def test_only_the_changes_that_were_shown_are_saved(visitor, page, user, api):
    tool_id = user.add_tool(api, auth=AUTHS["c-bearer"])
    tick_all(visitor, "Change credential")
    visitor.fill(Key_or_token="new")
    visitor.press("Show the changes")
    expect(page.locator("td:nth-child(3)")).to_have_text("New credential")
    page.get_by_label("Give every tool the same").check()
    page.select_option("#auth_type", "none")
    visitor.press("Save the changes (1)")
    expect(page.locator("td:nth-child(3)")).to_have_text("Credential erased")
    user.data("PUT", f"{TOOLS}/{tool_id}", definition(api, auth=AUTHS["b-query"]))
    visitor.press("Save the changes (1)")
    expect(page.locator("td:nth-child(2)")).to_contain_text("appid")
    expect(page.get_by_role("status")).to_contain_text("no longer the ones that you saw")
    visitor.press("Save the changes (1)")
    expect(page.get_by_text("Done for 1 of 1 tools.")).to_be_visible()
    assert sent_by(user, api, [tool_id]) == [("/x", None)]


def test_the_list_keeps_its_search_and_page_and_back_works(visitor, page, user, api):
    for number in range(5):
        user.add_tool(api, name=f"order-{number}")
    tick_all(visitor, "Delete", "/tools?q=order&page=2&page_size=2")
    visitor.press("Cancel")
    expect(page.get_by_text("3–4 of 5")).to_be_visible()
    for left in ("3–3 of 3", "1–2 of 2"):
        page.get_by_label("All shown").check()
        visitor.press("Delete")
        visitor.press("Delete")
        expect(page.get_by_text(left)).to_be_visible()
        expect(page.get_by_label("Search")).to_have_value("order")
    page.go_back()
    expect(page.get_by_text("The selected tools no longer exist.")).to_be_visible()


def test_the_keys_that_use_a_tool_or_an_agent_are_named(visitor, page, user, api):
    tool_id = user.add_tool(api)
    user.add_agent(name="helper")
    user.data("POST", KEYS, {"name": "my editor", "external_tools": [tool_id], "agents": ["helper"]})
    user.data("POST", KEYS, {"name": "unrelated", "external_tools": []})
    page.goto(f"/tools/{tool_id}")
    expect(page.locator("[data-used-by]")).to_have_text("Access keys: my editor")
    visitor.press("Delete")
    expect(page.locator("main li")).to_have_text("my editor")
    tick_all(visitor, "Delete")
    expect(page.locator("main li")).to_have_text("my editor")
    for step in ("Agents", "helper", "Delete"):
        visitor.press(step)
    expect(page.locator("main li")).to_have_text("my editor")
