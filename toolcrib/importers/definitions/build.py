"""Giving each draft its final name, server and credential, and checking it as any other definition is checked."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from toolcrib import jsontext
from toolcrib.auth.kinds import secrets_in
from toolcrib.definition.model import METHODS
from toolcrib.errors import Refusal, field_name, invalid
from toolcrib.http.urls import check_url
from toolcrib.importers.coerce import as_dict, as_string, storable
from toolcrib.importers.definitions.credential import GivenCredential, check_auth
from toolcrib.importers.definitions.own_secrets import add_path_argument, follow_marks, parameters_in, remove_secrets
from toolcrib.importers.definitions.sample_values import ValueChoice, apply_choices, list_values
from toolcrib.importers.drafts import Description, Draft, Operation, Skipped, Source
from toolcrib.importers.messages import expands_too_far
from toolcrib.importers.secret_filter import SecretFilter
from toolcrib.importers.servers import STAND_IN_SERVER, bare_server, is_absolute, join_url, origin_of, split_server
from toolcrib.messages import Text, excerpt
from toolcrib.tool import check_definition
from toolcrib.validation import Unacceptable, unknown_key

MAX_NAME_LENGTH = 100
# Of all the definitions together. Operations that share a large part each carry a copy of it.
MAX_TOTAL_CHARACTERS = 64 * 1024 * 1024

# By the name of an operation, then by the name of a value.
ValueChoices = Mapping[str, Mapping[str, ValueChoice]]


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


def build_definitions(
    source: Source, base_url: str | None, auth: dict[str, Any] | None, keep_secrets: bool, values: ValueChoices
) -> Description:
    drafts = source.drafts
    shared = SecretFilter(secret for draft in drafts for secret in draft.secrets)
    secret_filters = [SecretFilter(draft.secrets, shared) for draft in drafts]
    names = _unique_names([each.text(draft.name) for draft, each in zip(drafts, secret_filters, strict=True)])
    if unknown := sorted(values.keys() - set(names)):
        raise invalid("invalid_config", field_name(["values", unknown[0]]), unknown_key(unknown[0], names))
    builder = _Builder(source, base_url, auth, keep_secrets)
    schemes = [source.scheme] if source.scheme else [draft.scheme for draft in drafts if draft.scheme]
    description = Description(
        source.format,
        title=storable(excerpt(shared.text(source.title), 200)),
        base_url=builder.main if is_absolute(builder.main) else None,
        auth=jsontext.loads(storable(_commonest(map(jsontext.dumps, schemes))) or "null"),
        has_credential=any(secrets_in(draft.auth) for draft in drafts),
    )
    for draft, name, secret_filter in zip(drafts, names, secret_filters, strict=True):
        reason = draft.skip_reason or _unsupported_method(draft)
        outcome = reason or builder.operation(draft, name, secret_filter, values.get(name, {}))
        if isinstance(outcome, Operation):
            description.operations.append(outcome)
        else:
            label = storable(excerpt(secret_filter.text(draft.label), 200)) or name
            description.skipped.append(Skipped(label, secret_filter.message(outcome)))
        if builder.characters > MAX_TOTAL_CHARACTERS:
            raise expands_too_far()
    return description


class _Builder:
    def __init__(self, source: Source, base_url: str | None, auth: dict[str, Any] | None, keep_secrets: bool) -> None:
        servers = [bare_server(draft.server) for draft in source.drafts]
        self.main = bare_server(source.server) or _commonest(filter(is_absolute, servers))
        # A base URL fills in for one missing server. Any other, such as a second variable, is somewhere else.
        self._missing = _commonest(host for host in map(_host, servers) if not host or "{" in host)
        self._base_url, self._keep_secrets = base_url, keep_secrets
        self._is_sample = source.format in ("curl", "postman")
        server = base_url or (self.main if is_absolute(self.main) else STAND_IN_SERVER)
        auth = check_auth(auth, server)
        self._credential = GivenCredential(auth, source.drafts, origin_of(server))
        self._given_filter = SecretFilter(secrets_in(auth or {}))
        self.characters = 0

    def operation(
        self, draft: Draft, name: str, secret_filter: SecretFilter, choices: Mapping[str, ValueChoice]
    ) -> Operation | Text:
        """The operation, or the reason why there can be none."""

        def check(written: dict[str, Any]) -> Operation:
            checked, masked, _ = check_definition(self._given_filter.definition(secret_filter.definition(written)))
            warnings = [secret_filter.message(warning) for warning in draft.warnings]
            listed = list_values(masked, secret_filter) if self._is_sample else []
            # A placeholder that took a secret's place is not one of the sample's values.
            before, after = (parameters_in(each.fields.get("request_params")) for each in (original, draft))
            added = {key for key, member in after.items() if member != before.get(key)}
            values = [each for each in listed if each.place != "path" or each.key not in added]
            needs_base_url = server == STAND_IN_SERVER
            return Operation(checked.name, checked.method, checked.to_json(), warnings, needs_base_url, moved, values)

        server = _choose_server(draft, self.main, self._base_url)
        original = replace(draft, fields=dict(draft.fields))
        try:
            moved = self._choose_secrets(draft, server, secret_filter)
            written = {"name": name, "url": join_url(server, draft.path), **draft.fields}
            if as_dict(original.fields.get("secrets")):
                written["secrets"] = follow_marks(original, written)
            self.characters += len(jsontext.dumps(written))
            operation = check(written)
        except Refusal as refusal:
            return Text("%(first)s %(second)s", first=Text("It is not a valid tool."), second=refusal.message)
        if not choices:
            return operation
        apply_choices(operation.definition, operation.values, choices, name)
        try:
            return check(operation.definition)
        except Refusal as refusal:
            raise invalid("invalid_config", field_name(["values", name]), refusal.details[0].describe()) from None

    def _choose_secrets(self, draft: Draft, server: str, secret_filter: SecretFilter) -> bool:
        """Settle which credentials the tool sends. Returns whether any were left out because its server changed."""
        own, removed = draft.auth, []
        moved = not (self._keep_secrets or self._credential.is_none or self._is_own_server(draft, server))
        if moved or self._credential.is_none:
            removed = remove_secrets(draft, secret_filter)
        self._credential.give_to(draft, server)
        final = draft.auth
        if own.get("in") == "path" and (final.get("in"), final.get("name")) != ("path", own.get("name")):
            add_path_argument(draft, as_string(own.get("name")))
        if moved and secrets_in(own) and not final:
            removed.insert(0, "auth")

        names = excerpt(", ".join(dict.fromkeys(removed)), 200)
        if removed and moved:
            draft.warn_first(
                Text(
                    "The description's secrets are for another server, so these were left out: %(names)s.", names=names
                )
            )
        elif removed:
            draft.warn_first(Text("You chose no authentication, so these were left out: %(names)s.", names=names))
        elif draft.credential == "needed" and not final and not self._credential.is_none:
            draft.warn_first(Text("It needs a credential, and none was given."))
        return moved and bool(removed)

    def _is_own_server(self, draft: Draft, server: str) -> bool:
        if server == STAND_IN_SERVER or server == draft.server:
            return True
        host = _host(bare_server(draft.server))
        return host == self._missing or origin_of(host) == origin_of(server)


def _host(server: str) -> str:
    """The scheme, host and port as they are written, or the variable that stands for them."""
    return "" if server.startswith(".") else split_server(server)[0]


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


def _unsupported_method(draft: Draft) -> Text | None:
    method = as_string(draft.fields.get("method")).strip().upper()
    if not method or method in METHODS:
        return None
    return Text("A tool cannot use the method %(method)s.", method=method[:20])


def _choose_server(draft: Draft, main: str, base_url: str | None) -> str:
    own = bare_server(draft.server)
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
