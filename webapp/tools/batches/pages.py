"""The pages for the tools ticked in the list. The first POST asks; the one with `confirmed` acts."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from werkzeug import Response

from toolcrib import jsontext
from toolcrib.http.urls import UrlParts
from toolcrib.redaction import MASK
from webapp.accounts.tokens import current_user
from webapp.forms import Form
from webapp.i18n import translate
from webapp.pages import attachment, go_to
from webapp.tools.auth_form import AuthFields, auth_values
from webapp.tools.batches import service
from webapp.tools.lookup import Search, all_matching, blocking_agents, get_tools
from webapp.tools.models import ExternalDataTool

blueprint = Blueprint("batches", __name__, url_prefix="/tools/batch")


@blueprint.post("/credential")
def credential() -> ResponseReturnValue:
    tools = _selected()
    shown = {"tools": tools, "origins": sorted({UrlParts.of(tool.url).base for tool in tools})}
    if "confirmed" not in request.form:
        # The first tool's settings, less its secret, are most likely the others' too.
        auth = {key: value for key, value in service.definitions_of(tools[:1])[0]["auth"].items() if value != MASK}
        return AuthFields(formdata=None, **auth_values(auth)).page("tools/batch_credential.html", **shown)
    form = AuthFields()
    changed = form.attempt(lambda: _report(service.change_credential(current_user(), tools, form.auth())))
    return changed or form.page("tools/batch_credential.html", **shown)


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    tools, form = _selected(), Form()
    if "confirmed" in request.form and (
        deleted := form.attempt(lambda: _report(service.delete_tools(current_user(), tools)))
    ):
        return deleted
    return form.page("tools/batch_delete.html", tools=tools, blockers=blocking_agents(tools))


@blueprint.route("/export", methods=["GET", "POST"])
def export() -> Response:
    tools = _selected() if request.method == "POST" else all_matching(current_user(), Search())
    definitions = service.definitions_of([tool for tool in tools if tool.status == "active"])
    return attachment(jsontext.pretty(definitions) + "\n", "tools.json")


def _selected() -> list[ExternalDataTool]:
    ids = request.form.getlist("id")
    if "every_match" in request.form:
        search = Search.read({name: request.form.get(name) or None for name in ("q", "status")})
        ids = [str(tool.id) for tool in all_matching(current_user(), search, service.MAX_BATCH + 1)]
    return get_tools(current_user(), service.Selection.read({"ids": ids}).ids, "ids")


def _report(outcome: service.Outcome) -> Response:
    flash(
        gettext(
            "Done for %(count)s of %(total)s tools.",
            count=len(outcome.done),
            total=len(outcome.done) + len(outcome.failed),
        )
    )
    # These travel in the session cookie, which is small.
    for _, name, refusal in outcome.failed[:3]:
        flash(f"{name}: {translate(refusal.message)[:150]}", "danger")
    return go_to("pages.tools.index")
