"""What an operation's replies mean for its tool: the `Accept` header, and the reply headers that the model gets."""

import re
from functools import lru_cache
from typing import Any

from toolcrib.http.headers import CONNECTION_HEADERS
from toolcrib.importers.coerce import as_dict, is_header_name, unique_strings
from toolcrib.importers.drafts import Draft
from toolcrib.importers.media import JSON, allows_json
from toolcrib.importers.messages import left_out
from toolcrib.importers.openapi.references import References
from toolcrib.secrets.detect import is_credential

MAX_HEADERS = 20

_VENDOR_OR_VERSION = re.compile(r"(?i)/(vnd|prs)\.|[.+-]v\d|;\s*+(?!charset)\w")
_NOT_FOR_MODELS = re.compile(r"(?i)content-type$|set-cookie|access-control-")


def add_replies(draft: Draft, operation: dict[str, Any], produces: Any, references: References) -> None:
    """`produces` is Swagger's list of reply types."""
    listed = references.follow_or_empty(operation.get("responses"))
    references.count_steps(len(listed))
    codes = [code for code in listed if code[:1] in ("2", "3")] or ["default"]
    replies = [references.follow_or_empty(listed.get(code)) for code in sorted(codes)]
    offered = unique_strings(produces) or next(filter(None, (list(as_dict(r.get("content"))) for r in replies)), [])
    declared = [name for reply in replies for name in as_dict(reply.get("headers"))]
    references.count_copy(offered, declared)
    if accept := _accept(offered, draft.fields.get("headers", {}).get("Content-Type")):
        draft.fields.setdefault("headers", {})["Accept"] = accept
    if names := list({name.lower(): name for name in declared if len(name) <= 100 and _is_for_models(name)}.values()):
        draft.fields["response_mapping"] = {"headers": names[:MAX_HEADERS]}
        if len(names) > MAX_HEADERS:
            draft.warn(left_out("headers: " + ", ".join(names[MAX_HEADERS:])))


def _accept(offered: list[str], sent: str | None) -> str | None:
    """JSON where there is a choice, and a vendor's or versioned type always, as a server may insist on that."""
    usable = [each for each in offered if "*" not in each and "problem+" not in each and each.isprintable()]
    as_json = [each for each in usable if each and allows_json(each)]
    if sent in as_json and _VENDOR_OR_VERSION.search(sent):
        return sent
    best = JSON if JSON in as_json else next(iter(as_json or usable), "")
    return best if (as_json and len(offered) > 1) or _VENDOR_OR_VERSION.search(best) else None


@lru_cache(maxsize=256)
def _is_for_models(name: str) -> bool:
    is_technical = name.lower() in CONNECTION_HEADERS or _NOT_FOR_MODELS.match(name)
    return is_header_name(name) and not is_technical and not is_credential(name)
