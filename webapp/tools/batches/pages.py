"""The pages for the tools ticked in the list. A GET asks, and a POST acts.

Their URLs carry the selection and the list's search and page, so Back and reload work and the list is found as it was.
"""

from typing import Any

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from werkzeug import Response

from toolcrib import jsontext
from webapp.accounts.tokens import current_user
from webapp.forms import Form
from webapp.i18n import translate
from webapp.pages import attachment
from webapp.tools.batches import credentials, service
from webapp.tools.batches.forms import CredentialForm, fingerprint, preview
from webapp.tools.lookup import Search, all_matching, blocking_agents, get_tools, keys_using, tools_by_id
from webapp.tools.models import ExternalDataTool

blueprint = Blueprint("batches", __name__, url_prefix="/tools/batch")


@blueprint.route("/credential", methods=["GET", "POST"])
def credential() -> ResponseReturnValue:
    if not (tools := _selected()):
        return _nothing_selected()
    form = CredentialForm(mode="keep" if any(t.auth_type != "none" for t in tools) else "replace", auth_type="api_key")
    changes = form.attempt(lambda: form.changes(tools)) if form.is_submitted() else None
    rows = preview(changes or credentials.unchanged(tools))
    shown = fingerprint(rows)
    # Only what the user has seen is saved.
    if (
        changes
        and request.form.get("reviewed") == shown
        and (saved := form.attempt(lambda: _report(credentials.save(current_user(), changes))))
    ):
        return saved
    return form.page("tools/batch_credential.html", tools=tools, rows=rows, fingerprint=shown, list_url=_list_url())


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    if not (tools := _selected()):
        return _nothing_selected()
    form = Form()
    return form.submit(lambda: _report(service.delete_tools(current_user(), tools))) or form.page(
        "tools/batch_delete.html",
        tools=tools,
        blockers=blocking_agents(tools),
        keys=keys_using(tools),
        list_url=_list_url(),
    )


@blueprint.get("/export")
def export() -> ResponseReturnValue:
    if not request.args:
        tools = all_matching(current_user(), Search())
    elif not (tools := _selected()):
        return _nothing_selected()
    definitions = service.definitions_of([tool for tool in tools if tool.status == "active"])
    return attachment(jsontext.pretty(definitions) + "\n", "tools.json")


def _selected() -> list[ExternalDataTool]:
    """A POST names its tools. In a URL, some may have been deleted since, as after Back."""
    if request.method == "POST":
        ids = request.form.getlist("id")
    else:
        found = (
            all_matching(current_user(), Search.from_query(), service.MAX_BATCH + 1)
            if "every_match" in request.args
            else sorted(tools_by_id(current_user(), request.args.getlist("id")).values(), key=lambda tool: tool.name)
        )
        if not (ids := [str(tool.id) for tool in found]):
            return []
    return get_tools(current_user(), service.Selection.read({"ids": ids}).ids, "ids")


def _list_url() -> str:
    state: dict[str, Any] = {name: request.args.get(name) or None for name in Search.model_fields}
    return url_for("pages.tools.index", **state)


def _nothing_selected() -> Response:
    flash(gettext("The selected tools no longer exist."), "warning")
    return redirect(_list_url(), 303)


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
    return redirect(_list_url(), 303)
