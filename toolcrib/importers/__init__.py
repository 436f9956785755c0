"""Turning a description of an API into tool definitions. Nothing here fetches anything or reads a file."""

from typing import Any

from toolcrib.errors import invalid
from toolcrib.importers.definitions.build import ValueChoices, build_definitions, check_base_url
from toolcrib.importers.definitions.sample_values import ValueChoice
from toolcrib.importers.drafts import Description, Mode, Operation, SampleValue, Skipped
from toolcrib.importers.formats import read_drafts
from toolcrib.messages import Text

__all__ = [
    "MAX_DESCRIPTION_BYTES",
    "Description",
    "Mode",
    "Operation",
    "SampleValue",
    "Skipped",
    "ValueChoice",
    "read_description",
]

MAX_DESCRIPTION_BYTES = 20 * 1024 * 1024


def read_description(
    content: bytes,
    base_url: str | None = None,
    auth: dict[str, Any] | None = None,
    *,
    keep_secrets: bool = False,
    values: ValueChoices | None = None,
) -> Description:
    """`base_url` replaces the description's server, and `auth` the credential of each operation that it is for.

    The description's own secrets go to another server only with `keep_secrets`, and nowhere if `auth` is "none".
    """
    if len(content) > MAX_DESCRIPTION_BYTES:
        raise invalid("too_large", "", Text("A description may be at most 20 MiB."))
    base_url = check_base_url(base_url)
    source = read_drafts(content)
    if not source.drafts:
        raise invalid("invalid_config", "", Text("The description has no operations that a tool could call."))
    return build_definitions(source, base_url, auth, keep_secrets, values or {})
