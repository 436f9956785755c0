from typing import Annotated, Any

from flask import Blueprint, request
from pydantic import Json
from typing_extensions import TypedDict

from toolcrib import jsontext
from toolcrib.auth.kinds import Auth
from toolcrib.errors import Refusal, field_name, invalid
from toolcrib.importers import Mode, Skipped, ValueChoice
from toolcrib.messages import Text
from webapp.accounts.tokens import current_user
from webapp.api import Created, Documented, Success, created, success
from webapp.i18n import translate
from webapp.imports.service import Candidate, Options, create_tools, plan_import
from webapp.openapi.operations import File, Id, Multipart, operation
from webapp.tools.schemas import DisplayUrl, Method

blueprint = Blueprint("imports", __name__, url_prefix="/external-tools")

_JSON_FIELDS = {"auth": "invalid_auth", "select": "invalid_config", "values": "invalid_config"}
_EXAMPLE = {"text": "curl https://shop.example.com/orders?limit=5", "auth": '{"type": "bearer", "key": "sk-4f9a71c2"}'}


class _Parts(TypedDict, total=False):
    file: Annotated[File, Documented("The description, of at most 20 MiB. Send either this or `text`.")]
    text: str
    auth: Annotated[Json[Auth], Documented("The credential for each operation that may need one.")]
    select: Annotated[Json[list[str]], Documented("The names of the operations to import. All of them if left out.")]
    values: Annotated[
        Json[dict[str, dict[str, ValueChoice]]],
        Documented("For cURL and Postman: by operation and name, whether a value is fixed, required or optional."),
    ]


class ImportedValue(TypedDict):
    name: str
    place: str
    mode: Mode
    value: Any


class ImportedTool(TypedDict):
    id: Annotated[Id | None, Documented("`null` in a dry run.")]
    name: str
    method: Method
    url: DisplayUrl
    warnings: list[str]
    values: list[ImportedValue]


class SkippedOperation(TypedDict):
    operation: str
    reason: str


class ImportReport(TypedDict):
    tools: list[ImportedTool]
    skipped: list[SkippedOperation]


@blueprint.post("/import")
@operation(
    "import_tools",
    Multipart((_Parts, Options), _EXAMPLE),
    refusals="invalid_config invalid_url invalid_auth invalid_json_file",
)
def import_tools() -> Created[ImportReport] | Success[ImportReport]:
    """Import tools from OpenAPI, Swagger, Postman, cURL or an export.

    Each operation becomes a tool, or is skipped with a reason. `base_url` replaces the description's server, `prefix`
    goes before each name, and `dry_run` saves nothing. The status is 201 if a tool was made. The description's own
    secrets go to a `base_url` on another server only with `keep_secrets`.
    """
    content, options = _read_request()
    plan = plan_import(current_user(), content, options)
    if options.dry_run:
        return success(_report(plan.candidates, plan.skipped), Text("Nothing was saved, as this was a dry run."))
    results = list(create_tools(current_user(), plan))
    made = [candidate for candidate, refusal in results if refusal is None]
    failed = [(candidate, refusal) for candidate, refusal in results if refusal]
    if not made and failed and failed[0][1].code == "am_unavailable":
        raise failed[0][1]
    skipped = plan.skipped + [Skipped(candidate.operation.name, _reason(refusal)) for candidate, refusal in failed]
    message = Text("Imported: %(made)s. Skipped: %(skipped)s.", made=len(made), skipped=len(skipped))
    return (created if made else success)(_report(made, skipped), message)


def _read_request() -> tuple[bytes, Options]:
    parts = _parts()
    descriptions = [parts.pop(name) for name in ("file", "text") if name in parts]
    if len(descriptions) != 1:
        raise invalid("invalid_config", "file", Text("Send either file or text, as multipart/form-data."))
    fields: dict[str, Any] = {
        name: jsontext.read_document(content, _JSON_FIELDS[name], name)
        if name in _JSON_FIELDS
        else content.decode(errors="replace")
        for name, content in parts.items()
    }
    return descriptions[0], Options.read(fields, by_field=_JSON_FIELDS)


def _parts() -> dict[str, bytes]:
    """Those that are not blank. Any may come as a file: many clients give a file name to each part that has a type."""
    sent = [(name, text.encode()) for name, text in request.form.items(multi=True) if text.strip()]
    sent += [(name, upload.read()) for name, upload in request.files.items(multi=True) if upload.filename]
    parts: dict[str, bytes] = {}
    for name, content in sent:
        if name in parts:
            raise invalid("invalid_config", field_name([name]), Text("Given twice."))
        parts[name] = content
    return parts


def _reason(refusal: Refusal) -> Text:
    return Text("It could not be saved. %(cause)s", cause=refusal.message)


def _report(tools: list[Candidate], skipped: list[Skipped]) -> ImportReport:
    return {
        "tools": [
            {
                "id": tool.id,
                "name": tool.definition.name,
                "method": tool.definition.method,
                "url": tool.url,
                "warnings": list(map(translate, tool.operation.warnings)),
                "values": [
                    {"name": each.name, "place": each.place, "mode": each.mode, "value": each.value}
                    for each in tool.operation.values
                ],
            }
            for tool in tools
        ],
        "skipped": [{"operation": each.operation, "reason": translate(each.reason)} for each in skipped],
    }
