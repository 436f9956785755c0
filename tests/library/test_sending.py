import asyncio
from threading import Barrier
from types import SimpleNamespace

import pytest
from yarl import URL

from tests.library.helpers import STRING, api_key, members
from tests.support.product import free_port
from tests.support.servers import HANG_UP, Api, Relay, Reply, redirect
from toolcrib import executor
from toolcrib.http.addresses import Rule

RETRY = {"max_attempts": 3, "delay_seconds": 0}
KEY = "key-0123456789"


@pytest.fixture
def pauses(monkeypatch):
    """Records the executor's pauses instead of making them."""
    taken = []

    async def sleep(seconds):
        taken.append(seconds)

    monkeypatch.setattr(executor, "asyncio", SimpleNamespace(**vars(executor.asyncio) | {"sleep": sleep}))
    return taken


@pytest.mark.parametrize(
    ("method", "retry", "failure", "requests"),
    [
        ("GET", None, Reply(status=503), 1),
        ("GET", None, HANG_UP, 1),
        *[(method, RETRY, Reply(status=500), 3) for method in ("GET", "PUT", "DELETE")],
        ("GET", RETRY, Reply(status=429), 3),
        ("GET", RETRY, HANG_UP, 3),
        ("GET", RETRY, Reply(status=404), 1),
        *[(method, RETRY, failure, 1) for method in ("POST", "PATCH") for failure in (Reply(status=500), HANG_UP)],
        *[("POST", RETRY, Reply(status=status), 3) for status in (429, 503)],
        ("POST", RETRY | {"idempotent": True}, Reply(status=500), 3),
    ],
)
def test_only_what_is_safe_is_repeated(api, call, method, retry, failure, requests):
    api.will(failure)
    outcome = call(method=method, retry=retry)
    assert (len(api.seen), outcome.attempts, outcome.error is None) == (requests, requests, False)


def test_a_post_is_repeated_when_nothing_was_sent(call):
    outcome = call(method="POST", url=f"http://127.0.0.1:{free_port()}", retry=RETRY)
    assert (outcome.attempts, outcome.error.code, outcome.connected) == (3, "connect", False)


def test_a_post_that_was_carried_out_is_not_repeated_for_its_result_page(api, call):
    api.will(redirect("/done", 303), Reply(status=503))
    call(method="POST", retry=RETRY)
    assert [seen.method for seen in api.seen] == ["POST", "GET"]


def test_a_connection_that_went_stale_is_replaced_without_a_retry(api, call):
    api.will(1, HANG_UP, 2)
    outcome = call(times=2)
    assert (outcome.result, outcome.attempts) == (2, 2)
    api.will(1, HANG_UP, 2)
    assert call(times=2, method="DELETE").error.code == "connect"


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_dropped_request_is_sent_again_once_on_a_new_connection(api, call, method):
    together = Barrier(5)

    async def after_filling_the_pool(network, tool, arguments):
        api.will(lambda _: together.wait(10))
        await asyncio.gather(*(executor.call(network, tool, arguments) for _ in range(5)))
        api.will(HANG_UP)
        return await executor.call(network, tool, arguments)

    outcome = call(method=method, using=after_filling_the_pool)
    assert (outcome.error.code, outcome.attempts, len(api.seen), api.connections) == ("connect", 2, 7, 6)


def test_retry_after_is_honoured_up_to_the_timeout(api, call, pauses):
    asked = ["7", "3600", "Fri, 01 Jan 2100 00:00:00 GMT", "soon"]
    api.will(*[Reply(status=429, headers={"Retry-After": value}) for value in asked], 1)
    assert call(timeout=20, retry={"max_attempts": 5, "delay_seconds": 2}).result == 1
    assert pauses == [7, 20, 20, 2]


def test_a_call_ends_within_its_overall_limit(api, call, pauses, monkeypatch):
    monkeypatch.setattr(executor, "MAX_CALL_SECONDS", 30)
    api.will(Reply(status=500))
    assert (call(retry={"delay_seconds": 60}).attempts, pauses) == (1, [])


@pytest.mark.parametrize("slow", [Reply(1, delay=30), Reply(b"x" * 100, seconds_per_byte=0.3)])
def test_the_timeout_covers_the_body_and_a_timed_out_post_is_not_repeated(api, call, slow):
    api.will(slow)
    assert (call(method="POST", timeout=1, retry=RETRY).error.code, len(api.seen)) == ("timeout", 1)


def test_a_redirect_within_the_origin_keeps_the_credentials(api, call):
    api.will(redirect("/y?page=2"), 1)
    call(auth=api_key("query", "k", KEY), headers={"X-Token": "t"})
    assert (api.last.target, api.last.headers["X-Token"]) == (f"/y?page=2&k={KEY}", "t")


@pytest.mark.parametrize(
    ("status", "method", "body"),
    [(301, "POST", b'{"a":"b"}'), (307, "POST", b'{"a":"b"}'), (302, "GET", b""), (303, "GET", b"")],
)
def test_a_redirected_post(api, call, status, method, body):
    api.will(redirect("/y", status), 1)
    call({"a": "b"}, method="POST", request_body=members(a=STRING))
    assert (api.last.method, api.last.body) == (method, body)


def test_a_move_to_https_keeps_the_method_the_body_and_the_key(api, call, secure):
    api.will(redirect(secure.url + "/x", 302))
    call(
        {"a": "b"},
        method="POST",
        request_body=members(a=STRING),
        auth=api_key("header", "K", KEY),
        network=secure.trusted,
    )
    assert (secure.last.method, secure.last.json, secure.last.headers["K"]) == ("POST", {"a": "b"}, KEY)


def test_another_origin_gets_nothing_of_the_tools_and_cannot_bring_it_back(api, call):
    with Api(redirect(api.url + "/back")) as other:
        api.will(redirect(f"{other.url}/y?k={KEY}&copy={KEY}&sig=a%2Fb"), 1)
        assert call(auth=api_key("query", "k", KEY), headers={"X-Custom": "c"}).result == 1
    assert (other.last.target, other.last.headers["X-Custom"], api.last.target) == ("/y?sig=a%2Fb", None, "/back")


def test_redirects_that_are_not_followed(api, call):
    with Api() as other:
        for location, method in [
            (other.url, "POST"),
            (f"{other.url}/{KEY}", "GET"),
            ("file:///x", "GET"),
            ("http://[", "GET"),
        ]:
            api.will(redirect(location, 307))
            assert call(method=method, auth=api_key("header", "K", KEY)).error.code == "redirect"
    assert other.seen == []


def test_five_redirects_are_followed_and_no_more(api, call):
    api.will(*[redirect("/y")] * 5, 1, redirect("/y"))
    assert call().result == 1
    assert (call().error.code, len(api.seen)) == ("redirect", 12)


@pytest.mark.parametrize("host", ["127.0.0.2", "127.2", "2130706434", "0x7f.0.0.2", "0177.0.0.2", "[::ffff:127.0.0.2]"])
def test_an_address_that_is_not_allowed_is_never_dialled(api, call, blocked, host):
    url = f"http://{host}:{blocked.port}/x"
    api.will(redirect(url))
    for outcome in (
        call(url=url, retry=RETRY),
        call(),
        call(url=url + "/{p}", request_params=members(p=STRING), using=executor.try_out),
    ):
        assert (outcome.error.code, outcome.attempts) == ("blocked_address", 1)


def test_a_name_is_judged_by_its_address_and_the_refusal_gives_the_option(api, call):
    url = f"http://localhost:{api.port}"
    option = call(url=url, network={"allowed": ()}).error.message.rpartition("--allow-host ")[2]
    assert (option, api.connections) == (f"localhost:{api.port}", 0)
    assert call(url=url, network={"allowed": (Rule.parse(option),)}).error is None


def test_tls_is_verified(api, call, secure):
    assert call(url=secure.url).error.code == "tls"
    assert call(url=api.url.replace("http:", "https:")).error.code == "tls"
    assert call(url=secure.url, network=secure.trusted).result == {"ok": True}


def test_through_a_proxy_the_target_is_checked_before_sending(api, call, blocked):
    with Relay(api.port) as proxy:
        network = {"proxy": URL(proxy.url)}
        assert call(network=network).result == {"ok": True}
        assert call(url=blocked.url, network=network).error.code == "blocked_address"
        assert (
            call(url=f"http://localhost:{api.port}", network=network | {"allowed": ()}).error.code == "blocked_address"
        )
    assert [seen.target for seen in proxy.seen] == [api.url + "/x"]
