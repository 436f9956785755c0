"""Giving each draft its final name, server and credential, and checking it as any other definition is checked."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from toolcrib import jsontext
from toolcrib.auth.kinds import read_auth, secrets_in
from toolcrib.definition.model import METHODS
from toolcrib.errors import Refusal, invalid
from toolcrib.http.urls import check_url
from toolcrib.importers.coerce import as_string, storable
from toolcrib.importers.drafts import Description, Draft, Operation, Skipped, Source
from toolcrib.importers.messages import expands_too_far
from toolcrib.importers.secret_filter import SecretFilter
from toolcrib.importers.servers import is_absolute, join_url
from toolcrib.messages import Text, excerpt
from toolcrib.tool import check_definition
from toolcrib.validation import Unacceptable

# RFC 6761 reserves ".invalid", so this name never resolves.
STAND_IN_SERVER = "https://base-url.invalid"
MAX_NAME_LENGTH = 100
# Of all the definitions together. Operations that share a large part each carry a copy of it.
MAX_TOTAL_CHARACTERS = 64 * 1024 * 1024

_USERINFO = re.compile(r"(?<=//)[^/]*@")


def check_auth(auth: Any) -> dict[str, Any] | None:
    if auth is None or auth == {}:
        return None
    return read_auth(auth).model_dump(by_alias=True, exclude_none=True)


def check_base_url(base_url: str | None) -> str | None:
    if not base_url or not base_url.strip():
        return None
    try:
        parts = check_url(base_url.strip())
        if parts.query or parts.userinfo:
            raise Unacceptable(Text("Must not hold a query, a user name or a password."))
    except Unacceptable as error:
        raise invalid("invalid_url", "base_url", error.message) from None
    return str(parts).rstrip("/")


def build_definitions(source: Source, base_url: str | None, auth: dict[str, Any] | None) -> Description:
    drafts = source.drafts
    shared = SecretFilter(secret for draft in drafts for secret in draft.secrets)
    given = SecretFilter(secrets_in(auth or {}))
    secret_filters = [SecretFilter(draft.secrets, shared) for draft in drafts]
    names = _unique_names([each.text(draft.name) for draft, each in zip(drafts, secret_filters, strict=True)])
    main = _bare_server(source.server) or _commonest(
        filter(is_absolute, (_bare_server(draft.server) for draft in drafts))
    )
    schemes = [source.scheme] if source.scheme else [draft.scheme for draft in drafts if draft.scheme]
    scheme = jsontext.loads(storable(_commonest(map(jsontext.dumps, schemes))) or "null")
    title = storable(excerpt(shared.text(source.title), 200))
    description = Description(source.format, title, main if is_absolute(main) else None, scheme, [], [])

    total = 0
    for draft, name, secret_filter in zip(drafts, names, secret_filters, strict=True):
        if not (reason := draft.skip_reason or _unsupported_method(draft)):
            server = _choose_server(draft, main, base_url)
            _choose_auth(draft, auth, elsewhere=_bare_server(server) not in (main, base_url, STAND_IN_SERVER))
            written = {"name": name, "url": join_url(server, draft.path), **draft.fields}
            total += len(jsontext.dumps(written))
            if total > MAX_TOTAL_CHARACTERS:
                raise expands_too_far()
            try:
                checked = check_definition(given.definition(secret_filter.definition(written)))[0]
            except Refusal as refusal:
                reason = Text("%(first)s %(second)s", first=Text("It is not a valid tool."), second=refusal.message)
            else:
                warnings = [secret_filter.message(warning) for warning in draft.warnings]
                description.operations.append(
                    Operation(checked.name, checked.method, checked.to_json(), warnings, server == STAND_IN_SERVER)
                )
                continue
        label = storable(excerpt(secret_filter.text(draft.label), 200)) or name
        description.skipped.append(Skipped(label, secret_filter.message(reason)))
    return description


def _unique_names(wanted: list[str]) -> list[str]:
    """Number each repeat of a name, skipping the numbered names that the description already has."""
    wanted = [storable(name).strip()[:MAX_NAME_LENGTH].strip() or "tool" for name in wanted]
    taken, seen, names = set(wanted), set(), []
    numbers: Counter[str] = Counter()
    for name in wanted:
        if name in seen:
            stem = name[: MAX_NAME_LENGTH - 6]
            while name in taken:
                numbers[stem] += 1
                name = f"{stem}_{numbers[stem] + 1}"
            taken.add(name)
        seen.add(name)
        names.append(name)
    return names


def _commonest(values: Iterable[str]) -> str:
    return next((value for value, _ in Counter(values).most_common(1)), "")


def _bare_server(server: str) -> str:
    """The server without a user name, a password or a final slash."""
    return _USERINFO.sub("", server[:4000]).rstrip("/")


def _unsupported_method(draft: Draft) -> Text | None:
    method = as_string(draft.fields.get("method")).strip().upper()
    if not method or method in METHODS:
        return None
    return Text("A tool cannot use the method %(method)s.", method=method[:20])


def _choose_server(draft: Draft, main: str, base_url: str | None) -> str:
    own = _bare_server(draft.server)
    if not is_absolute(own):
        if own.startswith("/") and not (base_url or "").endswith(own):
            draft.warn(Text('The description expects the base URL to end in "%(path)s".', path=excerpt(own, 100)))
        return base_url or STAND_IN_SERVER
    # The import form is prefilled with the main server. If it comes back unchanged, each operation keeps its own.
    if base_url is None or base_url == main:
        return draft.server
    if own not in (main, base_url):
        draft.warn(Text("The base URL replaces this operation's own server, %(server)s.", server=excerpt(own, 100)))
    return base_url


def _choose_auth(draft: Draft, auth: dict[str, Any] | None, elsewhere: bool) -> None:
    if auth and draft.credential != "none":
        draft.fields["auth"] = auth
        if elsewhere and auth["type"] != "none":
            server = excerpt(_bare_server(draft.server), 100)
            draft.warn(Text("The credential goes to this operation's own server, %(server)s.", server=server))
    elif draft.credential == "needed" and "auth" not in draft.fields:
        # First, so that it is never among the warnings that are cut.
        draft.warnings = {Text("It needs a credential, and none was given."): None} | draft.warnings
