import json

import pytest
from playwright.sync_api import expect

from tests.browser.tour import furnish
from tests.support.product import SECRET, TOOLS, free_port

MARKUP = '<img src=x onerror="alert(1)"></textarea>{{7*7}}'


def test_the_list_is_dense_and_keeps_its_state_in_the_url(visitor, page, user, api):
    furnish(user, api)
    page.reload()
    rows = page.locator("tbody tr")
    expect(rows.nth(17)).to_be_in_viewport(ratio=1)
    visitor.press("Next")
    expect(rows).to_have_count(5)
    page.keyboard.press("/")
    page.keyboard.type("REFUND")
    expect(rows).to_have_count(3)
    page.select_option("[name=status]", "error")
    expect(page.get_by_text("No tool matches.")).to_be_visible()
    assert page.url.endswith("/tools?q=REFUND&status=error")
    page.reload()
    assert (page.input_value("[name=q]"), rows.count()) == ("REFUND", 0)


@pytest.mark.parametrize("path", ["/tools", "/keys/new"])
def test_a_search_that_got_no_answer_leaves_no_rows_that_pass_for_matches(page, user, api, path):
    user.add_tool(api, name="weather")
    page.goto(path)
    expect(page.locator(".whole-name")).to_have_text(["weather"])
    cookies = page.context.cookies()
    page.context.clear_cookies()
    page.fill("[type=search]", "orders")
    expect(page.get_by_role("alert")).to_contain_text("still signed in")
    expect(page.locator(".whole-name")).to_have_count(0)
    page.context.add_cookies(cookies)
    page.fill("[type=search]", "weather")
    expect(page.locator(".whole-name")).to_have_text(["weather"])


def test_long_names_are_shown_whole_and_found_by_their_words(visitor, page, user, api):
    names = [f"{'repositoryPullRequestReview' * 3}{end}" for end in ("CreateOrder", "DeleteOrder")]
    for name in names:
        user.add_tool(api, name=name)
    is_cut = "all => all.some(each => [each, each.parentElement].some(box => box.scrollWidth > box.clientWidth))"
    page.reload()
    assert not page.locator(".whole-name").evaluate_all(is_cut)
    page.goto("/keys/new")
    expect(page.locator("[data-choices] .whole-name")).to_have_count(2)
    visitor.fill(Search_tools="create order")
    expect(page.locator("[data-choices] .whole-name")).to_have_text(names[:1])
    visitor.press("Add all shown")
    expect(page.locator(".whole-name")).to_have_count(2)
    assert not page.locator(".whole-name").evaluate_all(is_cut)


def test_export_download_duplicate_and_delete(visitor, page, user, api):
    tool_id = user.add_tool(api, name="天气")
    page.goto(f"/tools/{tool_id}/code")
    expect(page.locator("pre .nc")).to_have_text("Arguments")
    downloads = {}
    for name in ("Download", "Export JSON"):
        with page.expect_download() as download:
            visitor.press(name)
        downloads[download.value.suggested_filename] = download.value.path().read_text()
    assert downloads["tian_qi_tool.py"] == user("GET", f"{TOOLS}/{tool_id}/code").text
    assert json.loads(downloads["tian_qi.json"]) == user.data("GET", f"{TOOLS}/{tool_id}/config")

    visitor.press("Duplicate")
    expect(page.locator("h1")).to_have_text("Edit 天气-2")
    visitor.press("Cancel")
    visitor.press("Send request")
    expect(page.locator("[data-report]")).to_contain_text("X-API-Key: ********")
    assert api.last.headers["X-API-Key"] == SECRET
    visitor.press("Delete")
    expect(page.locator("h1")).to_have_text("Delete 天气-2?")
    visitor.press("Delete")
    expect(page.locator("tbody tr")).to_have_count(1)

    user.add_agent(tool_id, name="blocker")
    page.goto(f"/tools/{tool_id}/delete")
    expect(page.locator("main li")).to_have_text("blocker")
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)


def test_a_failed_test_names_its_step_or_its_argument(visitor, page, user, api):
    params = {"properties": {"n": {"type": "integer"}}}
    page.goto(f"/tools/{user.add_tool(api, url=f'http://127.0.0.1:{free_port()}', request_params=params)}")
    visitor.press("Send request")
    expect(page.locator("[data-report]")).to_contain_text("Failed at: Connecting")
    page.fill("[name='text.n']", "seven")
    visitor.press("Send request")
    expect(page.locator("[data-report]")).to_have_text('Not sent n: Must be of type "integer".')


def test_names_descriptions_replies_and_model_output_stay_text(visitor, page, user, api, model):
    params = {"properties": {MARKUP: {"enum": [MARKUP], "description": MARKUP, "default": MARKUP}}}
    tool_id = user.add_tool(api, name=MARKUP, description=MARKUP, headers={"X-A": MARKUP}, request_params=params)
    api.will({MARKUP: MARKUP})

    def shows_it_as_text():
        expect(page.locator("main")).to_contain_text("<img src=x")
        expect(page.locator("main img")).to_have_count(0)

    for path in ("/tools", "/agents/new", f"/tools/{tool_id}/code", f"/tools/{tool_id}/delete"):
        page.goto(path)
        shows_it_as_text()
    for path in (f"/tools/{tool_id}", f"/tools/{tool_id}/edit"):
        page.goto(path)
        visitor.press("Send request")
        expect(page.locator(".tree-key")).to_have_text(MARKUP)
        shows_it_as_text()
    user.add_agent()
    model.will(model.says(MARKUP))
    page.goto("/agents")
    visitor.press("Chat")
    visitor.fill(Message=MARKUP)
    visitor.press("Send")
    expect(page.locator(".by-agent")).to_have_text(MARKUP)
    shows_it_as_text()
