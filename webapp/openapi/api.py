from typing import Any

from flask import Blueprint

from webapp.api import Bare, bare
from webapp.openapi.document import current_document
from webapp.openapi.operations import operation

blueprint = Blueprint("openapi", __name__, url_prefix="/api")


@blueprint.get("/openapi.json")
@operation("get_openapi")
def document() -> Bare[dict[str, Any]]:
    """Get the OpenAPI document of this API."""
    return bare(current_document())
