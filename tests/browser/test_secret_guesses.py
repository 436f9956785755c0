from playwright.sync_api import expect

from tests.support.marks import mark
from tests.support.product import TOOLS, definition

UUID = "3f2b8c1e-9a4d-4e7b-b6a1-5c0d2e8f7a19"


def test_the_form_shows_each_guess_and_takes_a_choice(visitor, page, user, api):
    page.goto("/tools/new")
    visitor.fill(URL=f"{api.url}/databases/{UUID}?token=next")
    chosen = page.locator("[data-guesses] select:visible option:checked")
    expect(chosen).to_have_text(["Data (guessed)", "Secret (guessed)"])
    page.get_by_label("url.path.2").select_option("Secret")
    expect(page.locator("[data-guesses]")).to_contain_text("databases/********")
    page.get_by_label("url.query.token").select_option("Data")
    visitor.audit()
    # A refusal keeps the choices.
    visitor.press("Save")
    expect(page.locator("#name-fault")).to_have_text("Must not be empty.")
    expect(chosen).to_have_text(["Secret", "Data"])
    visitor.fill(Name="rows")
    visitor.press("Save")
    expect(page.get_by_role("status")).to_have_text("The tool was created.")
    tool_id = user.data("GET", TOOLS)["tools"][0]["id"]
    assert user.data("GET", f"{TOOLS}/{tool_id}/config")["url"] == f"{api.url}/databases/********?token=next"


def test_a_choice_does_not_pass_to_another_value_in_its_place(visitor, page, user, api):
    tool_id = user.add_tool(api, url=f"{api.url}/v3/{UUID}", secrets={"url.path.2": False})
    page.goto(f"/tools/{tool_id}/edit")
    visitor.fill(URL=f"{api.url}/hook/{mark('new')}")
    visitor.press("Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert user.data("GET", f"{TOOLS}/{tool_id}/config")["url"] == f"{api.url}/hook/********"


def test_restoring_asks_for_a_secret_that_has_changed(visitor, page, user, api):
    tool_id = user.add_tool(api, name="t", url=f"{api.url}/hook/{mark('old')}")
    user.data("PUT", f"{TOOLS}/{tool_id}", definition(api, name="t", url=f"{api.url}/hook/{mark('new')}"))
    page.goto(f"/tools/{tool_id}/versions")
    expect(page.locator(".change > *")).to_have_text(["url.path.2", "This secret changed. Its values are not shown."])
    visitor.press("Restore")
    expect(page.get_by_role("status")).to_contain_text("url.path.2: This secret has changed since.")
    visitor.audit()
    page.get_by_label("url.path.2").fill(mark("old"))
    visitor.press("Restore")
    expect(page.get_by_role("status")).to_contain_text("Version 1 was restored")
    user.data("POST", f"{TOOLS}/{tool_id}/test")
    assert api.last.path == f"/hook/{mark('old')}"


def test_choices_follow_their_segments_when_those_move_and_are_entered_again(visitor, page, user, api):
    chosen = {"url.path.2": True, "url.path.3": True}
    tool_id = user.add_tool(api, url=f"{api.url}/door/north/open-sesame", secrets=chosen)
    page.goto(f"/tools/{tool_id}/edit")
    visitor.fill(URL=f"{api.url}/api/door/v2/south/other-words")
    visitor.press("Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert user.data("GET", f"{TOOLS}/{tool_id}/config")["url"] == f"{api.url}/api/door/v2/********/********"
