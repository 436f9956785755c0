import re
import threading

import pytest
from playwright.sync_api import expect

from servicekit.protocol import MANAGER_HEADER
from tests.browser.visitor import PHONE
from tests.support.calls import call, log_calls
from tests.support.product import TOOLS
from tests.support.servers import Api, Reply
from tests.support.waiting import eventually

HOUR = 3600


def test_the_charts_and_the_list_show_a_tools_calls(product, user, api, visitor, page):
    tool_id = user.add_tool(api)
    key = user.add_key(tool_id, name="<b>editor</b>")
    page.goto(f"/tools/{tool_id}")
    visitor.press("Calls")
    expect(page.locator("main")).to_contain_text("No calls in this time.")

    by_key = {"source": "mcp", "caller_id": key["id"]}
    log_calls(product, tool_id, [call(3 * 24 * HOUR)] + [call(5 * HOUR, milliseconds=100)] * 20)
    log_calls(product, tool_id, [call(1, "timeout", 1500, **by_key)] * 5)
    page.reload()
    figures = page.locator("[data-figure]")
    expect(figures).to_have_text(["25", "5", "20%", re.compile(r"9\d ms|100 ms"), re.compile(r"1\.[45]\d? s")])
    earlier, latest = (bar.bounding_box() for bar in page.locator(".calls rect").all())
    assert (round(earlier["height"] / latest["height"]), earlier["x"] < latest["x"]) == (4, True)
    page.locator(".calls rect").first.hover()
    expect(figures.first).to_have_text("20")
    expect(figures.nth(1)).to_have_text("0")
    page.hover("h1")
    expect(figures.first).to_have_text("25")
    page.click("summary")
    expect(page.locator(".steps tbody tr:visible [data-value=calls]")).to_have_text(["5", "20"])
    visitor.audit()

    rows = page.locator(".recent-calls tbody tr")
    expect(rows.first).to_contain_text(re.compile(r"Access key <b>editor</b>\s+Timed out\s+1.5 s"))
    visitor.press("7 days")
    expect(figures.first).to_have_text("26")
    visitor.press("Next")
    expect(rows).to_have_count(6)
    expect(rows.first).to_contain_text("Connection test")
    visitor.press("Only errors")
    expect(rows).to_have_count(5)
    expect(figures.first).to_have_text("26")
    page.set_viewport_size(PHONE)
    page.click("[data-theme-switch]")
    visitor.audit()


def test_the_list_shows_health_also_after_a_search(product, user, api, visitor, page):
    broken, working, _ = (user.add_tool(api, name=name) for name in ("broken", "working", "unused"))
    log_calls(product, broken, [call(outcome="dns")])
    log_calls(product, working, [call(60, "dns")] + [call()] * 1999)
    page.reload()
    health = page.locator(".health:visible")
    expect(health).to_have_text(["No calls", "Healthy >99.9% OK", "Failing 0% OK"])
    visitor.audit()
    page.fill("[name=q]", "broken")
    expect(health).to_have_text(["Failing 0% OK"])
    health.click()
    expect(page.locator(".recent-calls")).to_contain_text("Host not found")

    stranger = product.new_user().add_tool(api)
    assert stranger not in page.request.get(f"/tools/health?ids={broken},{stranger}").text()


@pytest.mark.slow("waits for a time-out")
def test_the_list_never_waits_for_the_agent_manager(new_product, new_visitor, api):
    released = threading.Event()
    with (
        Api({"success": True, "tool_ref_id": "theirs"}) as manager,
        new_product("--workers=1", AGENT_MANAGER_URL=manager.url, AGENT_MANAGER_TOKEN="their-token") as product,
    ):
        user = product.new_user()
        tool_id = user.add_tool(api, name="weather")
        manager.will(Reply(status=404))
        page = new_visitor(product.url).sign_in(user.email).page
        note = page.locator("[data-health-note]")
        expect(note).to_contain_text("only the four standard endpoints")
        page.goto(f"/tools/{tool_id}/calls")
        expect(page.get_by_role("alert")).to_contain_text("only the four standard endpoints")

        # Now it passes for Toolcrib's own, and hangs. The second probe shows that the first has been taken in.
        manager.will(
            lambda seen: Reply(headers={MANAGER_HEADER: "1"}) if seen.path == "/healthz" else released.wait(60)
        )
        manager.seen.clear()
        eventually(lambda: len(manager.seen) >= 2)
        page.goto("/tools")
        expect(note).to_contain_text("The Agent Manager is unavailable.")
        assert "weather" in page.request.get("/tools").text()
        assert user.data("GET", TOOLS)["total"] == 1
        assert [seen.path for seen in manager.seen if seen.path != "/healthz"] == ["/tools/health"]
        released.set()
