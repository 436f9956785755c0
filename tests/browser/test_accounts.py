import re

import pytest
from playwright.sync_api import expect

from tests.support.product import PASSWORD, TOOLS, Client


@pytest.mark.slow("needs an empty installation")
def test_from_the_printed_link_to_a_first_tested_tool(new_product, new_visitor, api):
    with new_product() as product:
        visitor = new_visitor(product.url)
        page = visitor.page
        page.goto("/")
        expect(page.locator("h1")).to_have_text("No account yet")
        page.goto(re.search(r"http\S+/setup/\S+", product.output)[0])
        visitor.fill(Email="admin@example.com", Password="short")
        visitor.press("Create admin")
        expect(page.locator("#password-fault")).to_contain_text("at least 8")
        visitor.audit()
        visitor.fill(Password=PASSWORD)
        visitor.press("Create admin")
        expect(page.locator("h2")).to_have_text(["weather", "find-place", "exchange-rates"])
        visitor.audit()
        visitor.press("Add and test")
        expect(page.locator("h1")).to_have_text("weather")

        # The example must not call its real host from a test.
        admin, path = Client(product.url, "admin@example.com"), f"{TOOLS}/{page.url.rpartition('/')[2]}"
        admin.data("PUT", path, admin.data("GET", path + "/config") | {"url": api.url})
        api.will({"current": {"temperature_2m": 18.25}})
        visitor.press("Send request")
        expect(page.locator("[data-report] pre").first).to_contain_text("18.25")
        assert dict(api.last.query)["latitude"] == "52.5"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/agents?x=1", "/agents?x=1"),
        *[(each, "/tools") for each in ("//127.0.0.2", "/%5C127.0.0.2", "http://127.0.0.2", "/%09/127.0.0.2")],
    ],
)
def test_signing_in_leads_only_to_this_site(new_visitor, product, user, wanted, reached):
    assert new_visitor(product.url).sign_in(user.email, at=f"/login?next={wanted}").page.url == product.url + reached


def test_changing_the_password_and_signing_out(new_visitor, product, user, visitor, page):
    [cookie] = page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    elsewhere = new_visitor(product.url).sign_in(user.email).page
    visitor.press("Account")
    visitor.fill(Current_password="wrong", New_password="another password")
    visitor.press("Change password")
    expect(page.locator("#current-fault")).to_have_text("This is not your password.")
    visitor.fill(Current_password=PASSWORD, New_password="another password")
    visitor.press("Change password")
    expect(page.get_by_role("status")).to_contain_text("was changed")
    elsewhere.reload()
    expect(elsewhere.locator("h1")).to_have_text("Sign in")

    visitor.press("Sign out")
    expect(page.locator("h1")).to_have_text("Sign in")
    visitor.sign_in(user.email)
    expect(page.get_by_role("alert")).to_have_text("The email or the password is wrong.")
    expect(visitor.sign_in(user.email, "another password").page.locator("h1")).to_have_text("Tools")
    user.tokens = Client(product.url, user.email, password="another password").tokens


def test_a_sign_out_holds_even_if_the_cookie_comes_back(new_visitor, product, user, visitor, page):
    elsewhere, cookies = new_visitor(product.url).sign_in(user.email).page, page.context.cookies()
    visitor.press("Sign out")
    expect(page.locator("h1")).to_have_text("Sign in")
    page.context.add_cookies(cookies)
    for window, title in [(page, "Sign in"), (elsewhere, "Tools")]:
        window.goto("/tools")
        expect(window.locator("h1")).to_have_text(title)


def test_an_admin_adds_limits_and_disables_a_user(new_visitor, product):
    admin = new_visitor(product.url).sign_in(product.new_user(is_admin=True).email)
    admin.press("Users")
    admin.fill(Email="new@example.com", Password=PASSWORD)
    admin.press("Add")
    row = admin.page.get_by_role("row", name="new@example.com")
    row.get_by_text("Edit").click()
    admin.fill(CPU="0.5", Memory="2GB")
    admin.press("Save")
    expect(admin.page.locator("#memory-fault")).to_contain_text("2Gi")
    admin.fill(Memory="2Gi")
    admin.press("Save")
    expect(row).to_contain_text("0.5 cores, 2 GiB")

    page = new_visitor(product.url).sign_in("new@example.com").page
    assert page.goto("/users").status == 403
    row.get_by_text("Disable").click()
    expect(row).to_contain_text("Disabled")
    page.goto("/tools")
    expect(page.locator("h1")).to_have_text("Sign in")


def test_language_and_theme_can_be_switched_and_are_remembered(visitor, page):
    page.goto("/tools/new")
    visitor.press("Light or dark")
    visitor.press("中文")
    expect(page.locator("h1")).to_have_text("新建工具")
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")
    page.fill("#timeout", "999")
    expect(page.locator("#timeout-fault")).to_have_text("不能大于 300。")
