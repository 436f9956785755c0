import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import Postgres
from tests.support.product import Product
from tests.support.servers import Api, Model

pytest_plugins = ["tests.support.selection"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture
def api():
    with Api() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def database_kind(request):
    """The quick run takes PostgreSQL only for the tests that are marked `both_databases`."""
    return request.param


@pytest.fixture(scope="session")
def new_databases(database_kind, request):
    """A function that gives the settings for two empty databases."""
    if database_kind == "sqlite":
        return dict
    server = request.getfixturevalue("postgres")
    return lambda: {
        "DATABASE_URL": server.new_database(),
        "MANAGER_DATABASE_URL": server.new_database().replace("postgresql://", "postgres://"),
    }


@pytest.fixture(scope="session")
def model_server():
    with Model() as server:
        yield server


@pytest.fixture
def model(model_server):
    model_server.reset()
    return model_server


@pytest.fixture(scope="session")
def shared_products():
    """The installations that are running, by kind of database."""
    return {}


@pytest.fixture(scope="session")
def product(database_kind, new_databases, shared_products, model_server, tmp_path_factory, request):
    """One running installation for each kind of database. Tests keep apart by having users of their own."""
    # pytest ends this fixture whenever the kind changes, so the installation belongs to the session instead.
    if database_kind not in shared_products:
        settings = {"ALLOWED_MODELS": "small,large", "TRUSTED_PROXIES": "127.0.0.1", "OPERATORS_OWN": "not for agents"}
        started = Product(tmp_path_factory.mktemp("product"), **new_databases(), **model_server.settings, **settings)
        shared_products[database_kind] = started.__enter__()
        request.session.addfinalizer(started.__exit__)
    yield shared_products[database_kind]
    assert "Traceback" not in shared_products[database_kind].output


@pytest.fixture
def user(product):
    client = product.new_user()
    yield client
    for agent in client.data("GET", "/api/user/custom-agents")["agents"]:
        client.data("DELETE", f"/api/user/custom-agents/{agent['name']}")


@pytest.fixture
def new_product(tmp_path):
    """A function that makes an installation for one test, to be started with `with`."""
    return lambda *flags, **settings: Product(tmp_path, *flags, **settings)
