"""What must stay in step: migrations and models, messages and translations, routes and their guard.

tests/services/test_access.py walks the routes as a user who is signed in.
"""

import io
import re
import tomllib

import pytest
from alembic import command
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from flask import current_app

from agent_manager.db.database import alembic_config
from agent_manager.settings import Settings
from tests.support.product import ROOT
from webapp.app import create_app, migrate
from webapp.extensions import db

CATALOGUES = ROOT / "webapp/translations"


@pytest.fixture
def app(new_databases, tmp_path, monkeypatch):
    settings = {"TOOLCRIB_DATA_DIR": str(tmp_path), **new_databases()}
    monkeypatch.setattr("os.environ", settings)
    with create_app().app_context():
        migrate()
        yield current_app
        db.session.remove()
        db.engine.dispose()


@pytest.mark.both_databases
def test_the_migrations_give_the_tables_that_the_code_declares(app):
    for config in (
        app.extensions["migrate"].migrate.get_config(),
        alembic_config(Settings.from_environment().database_url),
    ):
        config.stdout = io.StringIO()
        command.upgrade(config, "head")
        command.check(config)
        assert "No new upgrade operations" in config.stdout.getvalue()


def answers(app, of_api):
    """Each route's answer to a stranger, by method."""
    app.before_request_funcs[None].remove(app.extensions["start_repairs"])
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/api") == of_api:
            path = re.sub("<.*?>", "1", re.sub(r"<any\((\w+).*?>", r"\1", rule.rule))
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield rule.rule, method, app.test_client().open(path, method=method)


def test_every_api_route_but_logging_in_asks_for_a_token(app):
    open_routes = {rule for rule, _, response in answers(app, True) if response.status_code != 401}
    assert open_routes == {"/api/auth/login", "/api/openapi.json"}


def test_every_page_asks_for_a_sign_in_and_every_form_for_its_token(app):
    open_pages = set()
    for rule, method, response in answers(app, False):
        assert "script-src 'self';" in response.headers["Content-Security-Policy"]
        if method != "GET":
            assert (response.status_code, "The form has expired" in response.text) == (400, True), rule
        elif not (response.location or "").startswith("/login"):
            open_pages.add(rule)
    assert open_pages == {"/login", "/setup/<token>", "/healthz", "/static/<path:filename>"}


def test_every_message_has_a_compiled_chinese_translation():
    with (CATALOGUES / "babel.cfg").open() as mapping:
        methods, options = parse_mapping_cfg(mapping)
    keywords = DEFAULT_KEYWORDS | {"Text": None, "lazy_gettext": None}
    used = {found[2] for found in extract_from_dir(ROOT, methods, options, keywords)}
    with (
        (CATALOGUES / "zh/LC_MESSAGES/messages.po").open("rb") as po,
        (CATALOGUES / "zh/LC_MESSAGES/messages.mo").open("rb") as mo,
    ):
        written, compiled = (
            {each.id: each.string for each in read if each.id and each.string} for read in (read_po(po), read_mo(mo))
        )
    assert used == written.keys(), "Run `make translations`, translate, and run it again."
    assert compiled == written, "Run `make translations`."


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = {
        re.match(r"[\w-]+", line)[0] for line in project["dependencies"] + project["optional-dependencies"]["dev"]
    }
    assert wanted <= set(re.findall(r"(?m)^([\w-]+)==", (ROOT / "requirements.txt").read_text()))
