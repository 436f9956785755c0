import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.screenshots import LOOKS
from tests.support.product import TOOLS, clean_environment
from tests.support.records import document_of, operations_in


@pytest.mark.slow("audits a very long page")
def test_the_reference_shows_every_operation_and_fits_a_phone(new_visitor, product, user):
    visitor = new_visitor(product.url, **LOOKS["en-phone"]).sign_in(user.email)
    page = visitor.page
    visitor.press("API")
    for operation in operations_in(document_of(product)):
        expect(page.locator(f"#{operation.id} h3")).to_have_text(f"{operation.method} {operation.path}")
    expect(page.locator("#create_tool .members > div", has_text="timeout")).to_contain_text("1 to 300. Default: 30.")
    targets = page.locator("main a[href^='#']").evaluate_all("links => links.map(link => link.hash.slice(1))")
    assert "shape-Auth" in targets
    assert set(targets) <= set(page.locator("[id]").evaluate_all("all => all.map(each => each.id)"))
    visitor.audit()


def test_the_examples_run_as_they_are_shown(page, user, api):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed.")
    page.goto("/reference")
    for operation_id in ("create_tool", "import_tools"):
        command = re.sub(r"https://[\w.]+", api.url, page.inner_text(f"#{operation_id} pre"))
        environment = clean_environment(TOKEN=user.tokens["access_token"])
        subprocess.run(["bash", "-c", command], env=environment, check=True, capture_output=True)
    assert [tool["name"] for tool in user.data("GET", TOOLS)["tools"]] == ["get_orders", "weather"]


def test_the_reference_and_the_examples_are_in_chinese_but_the_document_is_not(new_visitor, product, user):
    page = new_visitor(product.url, locale="zh-CN").start_signed_in(user.email).page
    shown = page.locator(".panel p").all_inner_texts()
    for number in range(len(shown)):
        page.locator(".panel button").nth(number).click()
        expect(page.locator("#test")).to_be_visible()
        tool = user("GET", page.url.replace(product.url + "/tools", TOOLS) + "/config").json()["data"]
        shown += re.findall(r'"description": "(.*?)"', json.dumps(tool, ensure_ascii=False))
        user.data("DELETE", page.url.replace(product.url + "/tools", TOOLS))
        page.goto("/tools")
    page.goto("/reference")
    shown += page.locator(".description").all_text_contents()

    assert len(shown) > 100
    assert [text for text in shown if not re.search("[\u4e00-\u9fff]", text)] == []
    assert not re.search(
        "[\u4e00-\u9fff]", json.dumps(page.request.get("/api/openapi.json").json(), ensure_ascii=False)
    )
