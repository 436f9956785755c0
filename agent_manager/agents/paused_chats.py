"""Storing the turns that wait for their user to approve a call."""

import uuid
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, delete, insert, update

from agent_manager.agent_runtime.turn import HeldCall, Pause
from agent_manager.agents.store import find_agent
from agent_manager.db.database import may_lose_race
from agent_manager.db.tables import paused_chats
from agent_manager.db.vault import Vault
from servicekit.database import now
from toolcrib.errors import Refusal
from toolcrib.messages import Text

LIFETIME = timedelta(minutes=30)

# The `id`, `name` and `arguments` of each call that has not been decided.
Waiting = list[dict[str, Any]]


def hold(connection: Connection, vault: Vault, agent_id: str, pause: Pause) -> Waiting:
    find_agent(connection, agent_id)
    pause_id = str(uuid.uuid4())
    row = {"id": pause_id, "agent_id": agent_id, "sealed": _sealed(vault, pause), "expires_at": now() + LIFETIME}
    with may_lose_race():  # With the deletion of the agent.
        connection.execute(insert(paused_chats), row)
    return _waiting(pause_id, pause)


def record_decision(
    connection: Connection, vault: Vault, agent_id: str, approval_id: str, approved: bool
) -> tuple[Pause, Waiting]:
    """With the last decision the pause leaves the database, so only one request can go on with it."""
    pause_id = approval_id.rpartition("_")[0]
    this = (paused_chats.c.id == pause_id) & (paused_chats.c.agent_id == agent_id) & (paused_chats.c.expires_at > now())
    # A write, for its lock.
    sealed = connection.scalar(update(paused_chats).where(this).values(id=pause_id).returning(paused_chats.c.sealed))
    pause = Pause.from_text(vault.open(sealed)["pause"]) if sealed else None
    call = _undecided(pause_id, pause).get(approval_id) if pause else None
    if pause is None or call is None:
        raise Refusal(
            "approval_not_found", Text("This approval has expired or has been answered. Ask the agent again.")
        )
    call.approved = approved
    waiting = _waiting(pause_id, pause)
    remains = update(paused_chats).values(sealed=_sealed(vault, pause)) if waiting else delete(paused_chats)
    connection.execute(remains.where(paused_chats.c.id == pause_id))
    return pause, waiting


def prune_pauses(connection: Connection) -> None:
    connection.execute(delete(paused_chats).where(paused_chats.c.expires_at <= now()))


def _undecided(pause_id: str, pause: Pause) -> dict[str, HeldCall]:
    return {f"{pause_id}_{number}": call for number, call in enumerate(pause.held) if call.approved is None}


def _waiting(pause_id: str, pause: Pause) -> Waiting:
    undecided = _undecided(pause_id, pause).items()
    return [{"id": approval_id, "name": call.name, "arguments": call.arguments} for approval_id, call in undecided]


def _sealed(vault: Vault, pause: Pause) -> str:
    return vault.seal({"pause": pause.to_text()})
