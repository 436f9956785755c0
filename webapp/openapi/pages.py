from flask import Blueprint, render_template
from flask_babel import gettext
from markupsafe import Markup

from webapp.openapi.document import current_document
from webapp.openapi.outline import entries_by_tag, shapes_linked_from
from webapp.openapi.schemas import name_in

blueprint = Blueprint("reference", __name__, url_prefix="/reference", template_folder="templates")
blueprint.add_app_template_filter(name_in)
blueprint.add_app_template_filter(gettext, "translated")


@blueprint.get("")
def index() -> str:
    document = current_document()
    groups = entries_by_tag(document)
    shapes = shapes_linked_from(groups, document["components"]["schemas"])
    return render_template("reference/index.html", groups=groups, shapes=shapes)


@blueprint.app_template_filter()
def with_code(text: str) -> Markup:
    """Backticks are all the Markdown that the document uses."""
    pieces = enumerate(text.split("`"))
    return Markup().join(Markup("<code>%s</code>") % piece if index % 2 else piece for index, piece in pieces)
