"""Deciding what an import will do, and doing it."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from threading import Event
from typing import Any

from flask import current_app
from pydantic import Field
from sqlalchemy import select

from servicekit.logs import request_id
from toolcrib.definition.model import Definition
from toolcrib.errors import Problem, Refusal, invalid, refuse
from toolcrib.importers import Description, Operation, Skipped, ValueChoice, read_description
from toolcrib.messages import Text, excerpt
from toolcrib.secrets.masking import display_url, mask, masked_slots
from toolcrib.validation import Input, Trimmed
from webapp.accounts.models import User
from webapp.extensions import db
from webapp.tools.models import ExternalDataTool
from webapp.tools.service import store_new_tool

# Enough to keep both services busy. More would only queue for the database.
_AT_ONCE = 4


class Options(Input):
    base_url: Trimmed | None = None
    auth: dict[str, Any] | None = None
    select: list[str] | None = None
    # For a second API, or a second server, whose operations have names that are taken.
    prefix: Trimmed = Field("", max_length=30)
    keep_secrets: bool = False
    values: dict[str, dict[str, ValueChoice]] = Field(default_factory=dict)
    dry_run: bool = False


@dataclass(frozen=True)
class Candidate:
    operation: Operation
    definition: Definition
    masked: Definition
    # Set once the tool has been made.
    id: str | None = None

    @property
    def url(self) -> str:
        return display_url(self.masked)


@dataclass(frozen=True)
class Plan:
    description: Description
    candidates: list[Candidate]
    skipped: list[Skipped]


def plan_import(owner: User, content: bytes, options: Options) -> Plan:
    """Raises a Refusal for whatever can be known to fail, before any tool is made."""
    description = read_description(
        content, options.base_url, options.auth, keep_secrets=options.keep_secrets, values=options.values
    )
    offered = {operation.name for operation in description.operations}
    wanted = offered if options.select is None else set(options.select)
    if unknown := sorted(wanted - offered - {each.operation for each in description.skipped}):
        raise invalid(
            "invalid_config",
            "select",
            Text('The description has no operation "%(name)s".', name=excerpt(unknown[0], 100)),
        )

    taken = _names_in_use(owner)
    candidates, skipped = [], list(description.skipped)
    for operation in description.operations:
        name = options.prefix + operation.name
        if name in taken:
            skipped.append(Skipped(operation.name, Text('A tool named "%(name)s" already exists.', name=name)))
        elif len(name) > 100:
            skipped.append(Skipped(operation.name, Text("The length must be at most %(limit)s.", limit=100)))
        elif operation.name not in wanted:
            skipped.append(Skipped(operation.name, Text("Not selected.")))
        else:
            definition = Definition.read(operation.definition | {"name": name})
            candidates.append(Candidate(operation, definition, mask(definition)))
    if not options.dry_run:
        _check_complete(candidates)
    return Plan(description, candidates, skipped)


def create_tools(owner: User, plan: Plan) -> Iterator[tuple[Candidate, Refusal | None]]:
    """Make the tools, and give each result in the description's order as it becomes known."""
    app, given_up = current_app._get_current_object(), Event()  # type: ignore[attr-defined]

    def make(candidate: Candidate) -> tuple[Candidate, Refusal | None]:
        # Otherwise each of hundreds would wait for its own time-out.
        if given_up.is_set():
            return candidate, Refusal("am_unavailable", Text("The Agent Manager is unavailable."))
        with app.app_context():
            try:
                tool = store_new_tool(owner, candidate.definition, candidate.masked)
            except Refusal as refusal:
                if refusal.code == "am_unavailable":
                    given_up.set()
                return candidate, refusal
            return replace(candidate, id=str(tool.id)), None

    db.session.close()
    with ThreadPoolExecutor(_AT_ONCE, initializer=request_id.set, initargs=(request_id.get(),)) as pool:
        yield from pool.map(make, plan.candidates)


def _names_in_use(owner: User) -> set[str]:
    """A tool that failed to be made does not count: importing again mends it."""
    tools = ExternalDataTool
    return set(db.session.scalars(select(tools.name).where(tools.owner_id == owner.id, tools.status != "error")))


def _check_complete(candidates: list[Candidate]) -> None:
    if any(each.operation.needs_base_url for each in candidates):
        raise invalid("invalid_url", "base_url", Text("The description names no server, so a base URL is required."))
    masks = [
        Problem(slot.field, Text('"%(name)s" has a mask here. Give the secret itself.', name=each.definition.name))
        for each in candidates
        for slot in masked_slots(each.definition)
    ]
    if masks:
        raise refuse("invalid_auth", masks)
