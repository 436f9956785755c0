"""The reply headers that a model gets: where the next page or a new record is, and how many items there are."""

import re
from collections.abc import Mapping

from toolcrib.http.response import Response
from toolcrib.messages import excerpt
from toolcrib.redaction import Redactor
from toolcrib.secrets.detect import is_credential

_MOST_HEADERS, _LONGEST_VALUE = 100, 8000

_PAGING_WORDS = """
    count total total-count total-items total-records total-results result-count item-count total-pages page-count
    page current-page per-page page-size limit offset has-more has-next-page next next-page prev-page
    cursor next-cursor next-token next-page-token continuation continuation-token
"""
_PAGING_NAMES = {spelling for name in _PAGING_WORDS.split() for spelling in (name, name.replace("-", ""))}
_PAGING_HEADERS = frozenset(
    prefix + name
    for prefix in ("", "x-", "pagination-", "x-pagination-", "x-paging-", "x-wp-", "x-ms-", "opc-")
    for name in _PAGING_NAMES
)
_USUAL = _PAGING_HEADERS | {"link", "location", "operation-location", "content-range", "retry-after", "x-pagination"}
_NOT_ABOUT_THE_RESOURCE = {"connection", "keep-alive", "transfer-encoding", "set-cookie"}
_PAGING_PARAMETER = re.compile(rf"(?i)([?&](?:{'|'.join(_PAGING_NAMES).replace('-', '[-_]')})=\d+\b)")


def pick_headers(response: Response, named: list[str] | None) -> dict[str, str]:
    """The usual headers and the named ones. A reply to HEAD has nothing else, so it gives all but credentials."""
    wanted = _USUAL.union(map(str.lower, named)) if named else _USUAL
    if response.method != "HEAD" and wanted.isdisjoint(map(str.lower, response.headers)):
        return {}
    found: dict[str, tuple[str, list[str]]] = {}
    for name, value in response.headers.items():
        key = name.lower()
        if key in wanted or (response.method == "HEAD" and _describes_resource(key, value)):
            found.setdefault(key, (str(name), []))[1].append(value)
    first = sorted(found, key=lambda key: key not in wanted)[:_MOST_HEADERS]
    return {name: ", ".join(values) for name, values in map(found.__getitem__, first)}


def _describes_resource(name: str, value: str) -> bool:
    return name not in _NOT_ABOUT_THE_RESOURCE and len(name) <= 100 and not is_credential(name, value[:200])


def mask_headers(headers: Mapping[str, str], redactor: Redactor) -> dict[str, str]:
    return {redactor.text(name): _masked(name, value, redactor) for name, value in headers.items()}


def _masked(name: str, value: str, redactor: Redactor) -> str:
    """A count or a page number is kept even if it happens to equal a short secret."""
    value = redactor.text(value)
    if not (value.isdigit() and name.lower() in _PAGING_HEADERS):
        pieces = _PAGING_PARAMETER.split(value)
        pieces[::2] = map(redactor.short.text, pieces[::2])
        value = "".join(pieces)
    return excerpt(value, _LONGEST_VALUE)


def headers_as_text(headers: Mapping[str, str]) -> str:
    return "\n".join(["Response headers:", *(f"{name}: {value}" for name, value in headers.items())])
