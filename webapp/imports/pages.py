"""The import page. The description stays in the browser, which sends it again with each step."""

from collections.abc import Iterator

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from toolcrib.errors import Refusal
from toolcrib.importers import SampleValue, read_description
from toolcrib.importers.servers import STAND_IN_SERVER
from toolcrib.jsontext import as_text
from toolcrib.messages import Text
from webapp.accounts.tokens import current_user
from webapp.api import respond
from webapp.i18n import translate
from webapp.imports.forms import ImportForm
from webapp.imports.service import Plan, create_tools, plan_import
from webapp.pages import go_to
from webapp.streams import json_lines
from webapp.tools.forms import ToolForm

blueprint = Blueprint("imports", __name__, url_prefix="/tools/import", template_folder="templates")

_PLACES = {"path": Text("Path"), "query": Text("Query"), "header": Text("Header"), "body": Text("Body")}


@blueprint.get("")
def start() -> ResponseReturnValue:
    return ImportForm().page("imports/start.html")


@blueprint.post("/preview")
def preview() -> Response:
    form = ImportForm()
    try:
        plan = plan_import(current_user(), form.content(), form.options(dry_run=True))
    except Refusal as refusal:
        return _refused(refusal)
    description = plan.description
    if description.format == "curl" and len(description.operations) == 1 and not description.skipped:
        return respond({"open_in_form": True})
    return respond(
        {
            "settings": render_template("imports/settings.html", form=ImportForm.suggested_by(description), plan=plan),
            "operations": render_template(
                "imports/operations.html", plan=plan, shared=_shared_warnings(plan), stand_in=STAND_IN_SERVER
            ),
            "values": {each.operation.name: list(map(_editable, each.operation.values)) for each in plan.candidates},
            "lost_secrets": any(each.operation.lost_secrets for each in plan.candidates),
        }
    )


def _shared_warnings(plan: Plan) -> list[str]:
    """Those that all operations have. Said once, they do not bury the ones that a single operation has."""
    lists = [each.operation.warnings for each in plan.candidates]
    return [warning for warning in lists[0] if all(warning in other for other in lists)] if len(lists) > 1 else []


def _editable(sample: SampleValue) -> dict[str, object]:
    return {
        "name": sample.name,
        "place": translate(_PLACES.get(sample.place, sample.place)),
        "mode": sample.mode,
        "canBeOptional": sample.can_be_optional,
        # As text, since a browser would round a long number.
        "value": "" if sample.value is None else as_text(sample.value),
    }


@blueprint.post("/form")
def open_in_form() -> ResponseReturnValue:
    for operation in read_description(ImportForm().content()).operations:
        return ToolForm.of(operation.definition, formdata=None).page("tools/form.html", warnings=operation.warnings)
    return go_to(".start")


@blueprint.post("/run")
def run() -> Response:
    """Answers with one line of JSON for each step, as it happens."""
    form = ImportForm()
    try:
        plan = plan_import(current_user(), form.content(), form.options(dry_run=False))
    except Refusal as refusal:
        return _refused(refusal)
    return json_lines(_steps(plan))


def _steps(plan: Plan) -> Iterator[dict[str, object]]:
    yield {"total": len(plan.candidates)}
    made = 0
    for candidate, refusal in create_tools(current_user(), plan):
        made += refusal is None
        yield {"row": render_template("imports/result.html", candidate=candidate, refusal=refusal)}
    yield {"summary": render_template("imports/summary.html", plan=plan, made=made)}


def _refused(refusal: Refusal) -> Response:
    return respond({"refusal": render_template("refusal.html", refusal=refusal)})
