from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from threading import Event

import pytest

from tests.support.product import TOOLS, refusal


@pytest.mark.slow("fills an installation of its own with 70 requests")
def test_one_users_slow_tests_leave_threads_for_everyone_else(new_product, api):
    released = Event()
    with new_product("--workers", "1") as product, ThreadPoolExecutor(70) as pool:
        busy, other = product.new_user(), product.new_user()
        slow, quick = busy.add_tool(api, url=api.url + "/slow", timeout=120), other.add_tool(api)
        api.will(lambda seen: seen.path != "/slow" or released.wait(120))
        tests = [pool.submit(busy, "POST", f"{TOOLS}/{slow}/test") for _ in range(70)]
        try:
            assert {refusal(each.result()) for each in islice(as_completed(tests), 6)} == {(429, "rate_limited")}
            assert other.data("POST", f"{TOOLS}/{quick}/test")["ok"]
        finally:
            released.set()
        assert sum(each.result().ok for each in tests) == 64
        assert busy.data("POST", f"{TOOLS}/{slow}/test")["ok"]
