"""The drafts that each format's reader makes, and the result of an import."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, NamedTuple

from toolcrib.errors import invalid
from toolcrib.importers.coerce import as_dict
from toolcrib.messages import Text

Format = Literal["openapi", "swagger", "postman", "curl", "toolcrib"]
Mode = Literal["fixed", "required", "optional"]

MAX_OPERATIONS = 10_000
MAX_WARNINGS = 20
# How deep schemas may nest. Each takes up to two of the 64 levels that a definition may have.
MAX_NESTING = 24


class SampleValue(NamedTuple):
    """A value of a cURL or Postman sample. A fixed one is always sent, and any other is an argument's example."""

    # The key, unless an earlier value has the same one.
    name: str
    # None for a body that is one value, such as a text.
    key: str | None
    place: str
    mode: Mode
    value: Any

    @property
    def can_be_optional(self) -> bool:
        return self.key is not None and self.place != "path"


@dataclass
class Operation:
    name: str
    method: str
    definition: dict[str, Any]
    warnings: list[Text]
    # No server is known, so the definition's URL has a stand-in. It can be previewed, but must not be stored.
    needs_base_url: bool = False
    # The description's own secrets were left out, as the base URL is on another server.
    lost_secrets: bool = False
    values: list[SampleValue] = field(default_factory=list)


@dataclass
class Skipped:
    operation: str
    reason: Text


@dataclass
class Description:
    format: Format
    title: str
    base_url: str | None
    # The most common kind of credential, as `auth` without a secret.
    auth: dict[str, Any] | None
    has_credential: bool
    operations: list[Operation] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def needs_base_url(self) -> bool:
        return any(operation.needs_base_url for operation in self.operations)


class Unusable(Exception):
    """One operation cannot become a tool. Its argument is the reason."""


@dataclass
class Draft:
    """An operation as its description has it, before it gets its final name, server and credential."""

    name: str
    # How to find it in the description, if its name does not say.
    label: str = ""
    # An absolute URL, a relative one, or nothing. `path` is all that follows it.
    server: str = ""
    path: str = ""
    # All of the definition except its name and URL.
    fields: dict[str, Any] = field(default_factory=dict)
    credential: Literal["needed", "none", "unknown"] = "unknown"
    # The kind of credential, as `auth` without a secret.
    scheme: dict[str, Any] | None = None
    # By name, every scheme that the operation takes, where the description names them. None is one that is unsupported.
    named_schemes: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    secrets: list[str] = field(default_factory=list)
    warnings: dict[Text, None] = field(default_factory=dict)
    skip_reason: Text | None = None

    @property
    def auth(self) -> dict[str, Any]:
        return as_dict(self.fields.get("auth"))

    @property
    def accepted_schemes(self) -> dict[str, dict[str, Any] | None]:
        if self.named_schemes or not self.scheme:
            return self.named_schemes
        return {self.scheme.get("name") or self.scheme["type"]: self.scheme}

    def warn_first(self, warning: Text) -> None:
        """For a warning about credentials, which is kept however many others there are."""
        self.warnings = {warning: None} | self.warnings

    def warn(self, *warnings: Text) -> None:
        for warning in warnings:
            if len(self.warnings) < MAX_WARNINGS:
                self.warnings[warning] = None

    @contextmanager
    def skip_if_unusable(self) -> Iterator[None]:
        try:
            yield
        except Unusable as error:
            self.skip_reason = error.args[0]


@dataclass
class Source:
    """What a reader found in one description."""

    format: Format
    title: str
    drafts: list[Draft]
    # The main server and scheme, where the description names them. Otherwise the most common are used.
    server: str = ""
    scheme: dict[str, Any] | None = None


def operation_name(method: str, path: str, secrets: list[str]) -> str:
    """`GET /users/{id}` gives `get_users_id`."""
    for secret in secrets:
        path = path.replace(secret, "")
    return "_".join([method.lower(), *re.findall(r"[^\W_]+", path)])


def object_schema(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def limit_operations(operations: Iterable[Any]) -> list[Any]:
    listed = list(islice(operations, MAX_OPERATIONS + 1))
    if len(listed) > MAX_OPERATIONS:
        message = Text("A description may have at most %(limit)s operations.", limit=MAX_OPERATIONS)
        raise invalid("too_large", "", message)
    return listed
