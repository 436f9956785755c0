import json

from playwright.sync_api import expect

from tests.browser.tour import furnish
from tests.support.descriptions import PETS
from tests.support.product import SECRET, TOOLS, definition
from tests.support.servers import Api


def test_a_description_is_previewed_ticked_and_imported(visitor, page, user, api):
    visitor.press("Import an API")
    visitor.fill(Or_paste_it_here="paths: [")
    visitor.press("Preview")
    expect(page.get_by_role("alert")).to_be_visible()
    page.set_input_files("#file", {"name": "pets.yaml", "mimeType": "text/yaml", "buffer": PETS.encode()})
    expect(page.locator("#auth_name")).to_have_value("X-Pets-Key")
    expect(page.get_by_text("OPTIONS /pets")).to_be_visible()
    expect(page.get_by_text("none was given").first).to_be_visible()
    visitor.fill(Search="delete", Key_or_token=SECRET)
    expect(page.get_by_text("none was given")).to_have_count(0)
    page.get_by_label("All shown").uncheck()
    visitor.press("Import (2)")
    expect(page.get_by_role("alert")).to_contain_text("a base URL is required")
    visitor.fill(Base_URL=api.url, Name_prefix="shop_")
    expect(page.get_by_text("shop_deletePet")).to_be_visible()
    visitor.press("Import (2)")
    expect(page.locator("[data-summary]")).to_contain_text("Imported: 2. Skipped: 2.")
    visitor.press("shop_listPets")
    visitor.press("Send request")
    expect(page.locator("[data-report]")).to_contain_text("HTTP 200")
    assert (api.last.target, api.last.headers["X-Pets-Key"]) == ("/pets", SECRET)


def test_a_pasted_curl_command_lands_in_the_form(visitor, page, user, api):
    page.goto("/tools/import")
    visitor.fill(Or_paste_it_here=f"curl {api.url}/orders -u me:{SECRET} \\\n --json '{{\"count\": 2}}'")
    visitor.press("Preview")
    expect(page.locator("#auth_password")).to_have_value(SECRET)
    expect(page.locator("[data-field=request_body] [data-part=type]")).to_have_value("integer")
    assert user.data("GET", TOOLS)["total"] == 0
    visitor.press("Save")
    expect(page.get_by_role("status")).to_have_text("The tool was created.")


def test_an_oauth2_tool_is_made_in_the_form(visitor, page, api):
    page.goto("/tools/new")
    page.select_option("#auth_type", "oauth2")
    with Api({"access_token": "token-0001"}) as issuer:
        visitor.fill(Name="t", URL=api.url, Token_URL=issuer.url, Client_ID="me", Client_secret=SECRET)
        visitor.press("Save")
        expect(page.locator("h1")).to_have_text("t")
        visitor.press("Edit")
        expect(page.locator("#auth_client_secret")).to_have_value("********")
        visitor.press("Send request")
        expect(page.locator("[data-report]")).to_contain_text("HTTP 200")
    assert api.last.headers["Authorization"] == "Bearer token-0001"


def test_versions_are_compared_and_restored(visitor, page, user, api):
    with Api() as old:
        tool_id = user.add_tool(old, name="t")
    for timeout in (5, 6):
        user.data("PUT", f"{TOOLS}/{tool_id}", definition(api, name="t", timeout=timeout))
    page.goto(f"/tools/{tool_id}/versions")
    expect(page.locator(".change > *")).to_have_text(["timeout", "5", "6"])
    page.get_by_role("row", name="v2").get_by_text("Restore").click()
    expect(page.locator(".change > *")).to_have_text(["timeout", "6", "5"])
    page.get_by_role("row", name="v1").get_by_text("Restore").click()
    expect(page.get_by_role("status")).to_contain_text("Enter the secret itself")
    expect(page.locator("main form")).to_contain_text(old.url + "/x")


def test_many_tools_are_changed_exported_and_deleted(visitor, page, user, api):
    tool_id = furnish(user, api)
    page.goto("/tools")
    page.get_by_label("All shown").check()
    page.get_by_label("All 25 that match").check()
    visitor.press("Change credential")
    expect(page.locator("#auth_name")).to_have_value("X-API-Key")
    visitor.press("Save")
    expect(page.locator("#auth_key-fault")).to_have_text("Required.")
    visitor.fill(Key_or_token="rotated")
    visitor.press("Save")
    expect(page.get_by_text("Done for 25 of 25 tools.")).to_be_visible()
    user.data("POST", f"{TOOLS}/{tool_id}/test")
    assert api.last.headers["X-API-Key"] == "rotated"

    with page.expect_download() as download:
        visitor.press("Export all")
    assert len(json.loads(download.value.path().read_text())) == 25
    visitor.fill(Search="refund")
    expect(page.locator("tbody tr")).to_have_count(3)
    page.get_by_label("All shown").check()
    visitor.press("Delete")
    expect(page.locator("h1")).to_contain_text("(3)")
    visitor.press("Delete")
    expect(page.get_by_text("1–20 of 22")).to_be_visible()
