"""Comparing the two stores after a start, in case one database was restored alone or is the wrong one.

What does not match is suspended or marked, and never deleted, so a start on the right database undoes it all.
"""

import logging
import uuid
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Row, select, update

from servicekit.inventory import Access, Inventory, Suspensions, first_ref
from webapp.accounts.models import User
from webapp.agents.models import Agent
from webapp.agents.service import expected_digest, settings_digest
from webapp.consistency.service import changing, repairs
from webapp.extensions import db
from webapp.keys.models import AccessKey
from webapp.manager_client import ManagerClient, manager
from webapp.tools.models import MISSING, OTHER_VERSION, ExternalDataTool

_TOOL = ExternalDataTool.__table__.c
_MOST_PASSES = 3

log = logging.getLogger(__name__)


class _Records(NamedTuple):
    owner: User
    tools: list[Row[Any]]
    agents: list[Agent]
    keys: list[AccessKey]


@dataclass
class _Corrections:
    suspensions: Suspensions = field(default_factory=Suspensions)
    # New column values, each with the id of its row.
    tools: list[dict[str, Any]] = field(default_factory=list)
    agents: list[dict[str, Any]] = field(default_factory=list)


def compare_stores() -> None:
    if not manager().transport.is_bundled():
        return
    # In this order, so that a user who has just been added is not taken for an unknown one.
    held = manager().inventories()
    user_ids = db.session.scalars(select(User.id)).all()
    for unknown in held.keys() - set(map(str, user_ids)):
        _suspend(manager(), unknown, Suspensions(grants=_grant_suspensions({}, held[unknown])))
    for user_id in user_ids:
        # A change under way also looks like a difference, so each is checked again while no other can be made.
        if _corrections(_records(user_id), held.get(str(user_id), Inventory())) != _Corrections():
            with changing(user_id, "comparison", user_id) as commit:
                _correct(commit(), user_id)


@repairs("comparison")
def _correct(client: ManagerClient, user_id: uuid.UUID) -> None:
    # More than once, since disabling or enabling a user waits for no other change.
    for _ in range(_MOST_PASSES):
        # The records first, so that every tool that they call active is in the inventory.
        records = _records(user_id)
        found = _corrections(records, client.inventories(user_id).get(str(user_id), Inventory()))
        if found == _Corrections():
            return
        _suspend(client, str(user_id), found.suspensions)
        db.session.execute(update(ExternalDataTool), found.tools)
        db.session.execute(update(Agent), found.agents)
        db.session.commit()
        db.session.expire_all()
        if marked := sum(bool(tool["error_message"]) for tool in found.tools):
            log.warning("The two databases differ: %s tools of user %s are marked.", marked, user_id)


def _suspend(client: ManagerClient, user_id: str, suspensions: Suspensions) -> None:
    if suspensions != Suspensions():
        client.suspend(user_id, suspensions)
    if suspended := [each for each, wanted in {user_id: suspensions.user, **suspensions.grants}.items() if wanted]:
        log.warning("The two databases differ for user %s. Suspended: %s", user_id, ", ".join(suspended))


def _records(user_id: uuid.UUID) -> _Records:
    tools = select(_TOOL.id, _TOOL.tool_ref_id, _TOOL.status, _TOOL.error_message)
    return _Records(
        db.session.get_one(User, user_id),
        list(db.session.execute(tools.where(_TOOL.owner_id == user_id, _TOOL.tool_ref_id.is_not(None)))),
        list(db.session.scalars(select(Agent).where(Agent.owner_id == user_id))),
        list(db.session.scalars(select(AccessKey).where(AccessKey.owner_id == user_id))),
    )


def _corrections(records: _Records, held: Inventory) -> _Corrections:
    listed = {str(agent.id): Access(tool_ids=_ids(agent.tools)) for agent in records.agents} | {
        str(key.id): Access(tool_ids=_ids(key.tools), agent_ids=_ids(key.agents), calls_per_minute=key.calls_per_minute)
        for key in records.keys
    }
    # If only the Agent Manager has a user as disabled, that stands: a comparison gives nobody more access.
    user = {(False, "active"): True, (True, "suspended"): False}.get((records.owner.is_active, held.user))
    found = _Corrections(Suspensions(user=user, grants=_grant_suspensions(listed, held)))
    for tool in records.tools:
        status, message = _tool_state(tool.tool_ref_id, held.tool_refs.get(str(tool.id)))
        if (status, message) != (tool.status, tool.error_message):
            found.tools.append({"id": tool.id, "status": status, "error_message": message})
    for agent in records.agents:
        # An agent whose `settings_digest` is not the current one gets sent again. That is right if it has the same
        # tools but other settings. A missing or suspended one must wait for its owner.
        grant = held.grants.get(str(agent.id))
        resend = (
            grant and grant.access == listed[str(agent.id)] and grant.digest != expected_digest(records.owner, agent)
        )
        if bool(resend) == (agent.settings_digest == settings_digest()):
            found.agents.append({"id": agent.id, "settings_digest": "" if resend else settings_digest()})
    return found


def _grant_suspensions(listed: dict[str, Access], held: Inventory) -> dict[str, bool]:
    """The keys and agents to suspend or release. Agents that someone else created are left alone."""
    changes = {}
    for grant_id, grant in held.grants.items():
        differs = grant.access != listed.get(grant_id)
        if (grant.suspended != differs) if grant.from_web_app else (grant_id in listed):
            changes[grant_id] = differs
    return changes


def _tool_state(ref: str, held_ref: str | None) -> tuple[str, str | None]:
    if held_ref is None or first_ref(held_ref) != first_ref(ref):
        return "error", MISSING
    return "active", None if held_ref == ref else OTHER_VERSION


def _ids(records: list[ExternalDataTool] | list[Agent]) -> set[str]:
    return {str(record.id) for record in records}
