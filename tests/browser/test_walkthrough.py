"""docs/walkthrough.md, followed from top to bottom with its own commands, values and outputs."""

import re
import shlex
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.product import PASSWORD, ROOT, Product, clean_environment, free_port
from tests.support.waiting import eventually


@pytest.mark.slow("starts an installation and an agent of its own")
def test_the_walkthrough(new_visitor, model, tmp_path):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed.")
    text = (ROOT / "docs/walkthrough.md").read_text().replace("9000", str(free_port()))
    start_shop, start_toolcrib, call_over_mcp = re.findall(r"(?s)```sh\n(.*?)\n```", text)
    whole_reply, order, mcp_reply = re.findall(r"```json\n(.*)\n```", text)
    fields = dict(re.findall(r"(?m)^\| (.+) \| `(.+)` \|$", text))
    flags = re.search(r'ARGS="(.*)"', start_toolcrib)[1].split()
    model.will(model.calls(order_status={"id": 7}), model.obey)

    def press(*labels):
        for label in labels:
            assert f"**{label}**" in text
            visitor.press(label)

    def create(name, button):
        visitor.fill(Name=name)
        page.get_by_role("checkbox", name="order-status").check()
        press(button)

    shop = subprocess.Popen(shlex.split(start_shop), cwd=ROOT)
    try:
        with Product(tmp_path, *flags, TOOLCRIB_ALLOW_HOST="", **model.settings) as product:
            visitor = new_visitor(product.url)
            page = visitor.page
            eventually(lambda: "Toolcrib is ready at" in product.output)
            page.goto(re.search(r"Create the first admin at (\S+)", product.output)[1])
            visitor.fill(Email="you@example.com", Password=PASSWORD)
            press("Create admin", "New tool")

            page.get_by_label("Authentication").select_option(label=fields.pop("Authentication"))
            visitor.fill(**fields)
            press("Add property")
            visitor.fill(Property_name="id")
            page.get_by_label("Type", exact=True).select_option("integer")
            expect(page.locator("[data-arguments]")).to_contain_text("integer")
            page.fill("[name='text.id']", "7")
            press("Send request")
            expect(page.locator("[data-report] pre").first).to_have_text(whole_reply)
            visitor.press("order")
            press("Use as data field")
            expect(page.locator("[data-report] pre").first).to_have_text(order)
            press("Save")
            expect(page.locator("h1")).to_have_text("order-status")

            press("Agents", "New agent")
            create("shop-helper", "Deploy")
            expect(page.locator("#status")).to_have_text("Running")
            visitor.fill(Message="When does order 7 arrive?")
            press("Send")
            expect(page.locator(".by-agent")).to_have_text(f"The tool said {order}")

            press("Access keys", "New key")
            create("my editor", "Create key")
            expect(page.get_by_text("MCP client settings")).to_be_visible()
            key = page.locator("pre").first.inner_text().strip()
            script = call_over_mcp.replace("http://127.0.0.1:8001", product.manager_url).replace("tck_...", key)
            assert subprocess.check_output(["bash", "-c", script], env=clean_environment(), text=True) == mcp_reply

            press("Tools")
            visitor.press("order-status")
            press("Calls")
            expect(page.get_by_text("Agent shop-helper")).to_be_visible()
            page.close()
    finally:
        shop.terminate()
        shop.wait()
