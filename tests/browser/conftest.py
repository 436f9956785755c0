import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tests.support.product import Product

expect.set_options(timeout=30_000)
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


# For one module at a time: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    # The headless shell has no toolbars to build, so it opens a window at a fifth of the cost.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET)


@pytest.fixture(scope="session")
def site(model_server, tmp_path_factory):
    with Product(tmp_path_factory.mktemp("site"), **model_server.settings) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture(scope="session")
def product(site):
    """Pages have no queries of their own, so one kind of database is enough here."""
    return site


@pytest.fixture
def new_visitor(browser):
    """A function that opens a browser window. Any console error in it fails the test."""
    visitors = []

    def open_window(url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield open_window
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.errors == []


@pytest.fixture
def visitor(new_visitor, product, user):
    return new_visitor(product.url).start_signed_in(user.email)


@pytest.fixture
def page(visitor):
    return visitor.page
