"""What changed between two versions of a tool."""

from collections.abc import Iterator
from typing import Any

from toolcrib import jsontext
from toolcrib.definition.response_mapping import path_of
from webapp.manager_client import manager
from webapp.tools.lookup import active_ref
from webapp.tools.models import ExternalDataTool


def compare_versions(tool: ExternalDataTool, older: int, newer: int) -> list[dict[str, Any]]:
    """Each change has its `field`, and `before` or `after` where that version has a value. Secrets are masks."""
    before, after = (manager().read_tool(active_ref(tool), number)["definition"] for number in (older, newer))
    return list(_changes(before, after, ()))


def _changes(before: dict[str, Any], after: dict[str, Any], path: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    for key in after | before:
        sides = {side: version[key] for side, version in (("before", before), ("after", after)) if key in version}
        if len(sides) == 2 and isinstance(before[key], dict) and isinstance(after[key], dict):
            yield from _changes(before[key], after[key], (*path, key))
        # As text, since Python holds that 1 equals True.
        elif len(sides) == 1 or jsontext.dumps(before[key]) != jsontext.dumps(after[key]):
            yield {"field": path_of((*path, key)), **sides}
