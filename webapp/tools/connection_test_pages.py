"""The fragments behind live validation and the test panel."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, render_template, request

from toolcrib.errors import Refusal
from toolcrib.jsontext import as_text
from toolcrib.tool import check_definition, check_schemas
from webapp.accounts.tokens import current_user
from webapp.api import respond
from webapp.manager_client import manager
from webapp.tools import service
from webapp.tools.connection_test import argument_inputs, diagnosis, reply_tree, typed_arguments
from webapp.tools.forms import ToolForm
from webapp.tools.lookup import active_ref, get_tool

blueprint = Blueprint("connection_test", __name__, url_prefix="/tools")


@blueprint.post("/check")
def check() -> Response:
    form = ToolForm()
    checked = form.attempt(lambda: check_definition(form.definition()))
    signature = checked[2] if checked else None
    if signature is None and not (form.request_params.errors or form.request_body.errors):
        # A fault in a schema shows while the name or the URL is still missing.
        signature = form.attempt(lambda: check_schemas(form.schemas()))
    inputs = signature and render_template("tools/arguments.html", inputs=argument_inputs(signature, request.form))
    return respond({"faults": form.faults(), "arguments": inputs})


@blueprint.post("/guesses")
def guesses() -> str:
    return render_template("tools/guesses.html", form=ToolForm())


@blueprint.post("/try")
def test_draft() -> str:
    form, secrets_from = ToolForm(), request.args.get("tool_id")
    return _report(
        lambda: service.test_draft(current_user(), form.definition(), secrets_from, typed_arguments(request.form))
    )


@blueprint.post("/<tool_id>/test")
def test(tool_id: str) -> str:
    tool = get_tool(current_user(), tool_id)
    return _report(lambda: manager().test_tool(active_ref(tool), typed_arguments(request.form)))


def _report(run: Callable[[], dict[str, Any]]) -> str:
    try:
        report = run()
    except Refusal as refusal:
        return render_template("refusal.html", refusal=refusal)
    return render_template(
        "tools/report.html",
        report=report,
        diagnosis=report["error"] and diagnosis(report),
        tree=reply_tree(report["sample_response"]),
        reply_text=as_text(report["sample_response"]),
        result_text=as_text(report["result"]),
    )
