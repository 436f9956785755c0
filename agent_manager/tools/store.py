"""Reading and writing tools. Any `tool_ref_id` that a tool has had names that tool."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import Field
from sqlalchemy import Connection, Row, bindparam, delete, exists, insert, select, update

from agent_manager.db.database import Upsert, may_lose_race
from agent_manager.db.idempotency import Change, register_attempt
from agent_manager.db.tables import agents, grant_tools, grants, tool_changes, tools, versions
from agent_manager.db.vault import Vault
from agent_manager.tools.codegen.module import generate_module
from agent_manager.tools.digests import Digests
from servicekit.database import now, timestamp
from servicekit.inventory import first_ref
from toolcrib import jsontext
from toolcrib.definition.model import Definition, read_definition
from toolcrib.errors import Refusal
from toolcrib.messages import Text
from toolcrib.names import function_name, unique
from toolcrib.secrets.keeping import check_stale_choices
from toolcrib.tool import Tool
from toolcrib.validation import Input, Trimmed

CURRENT = tools.join(versions, (versions.c.tool_id == tools.c.id) & (versions.c.version == tools.c.version))
# Building a statement takes longer than running it.
_BY_REF = select(tools).where(tools.c.ref == bindparam("ref"))
_REF_OF = select(tools.c.ref).where(tools.c.id == bindparam("id"))
_NAMED = select(tools.c.id).where(tools.c.user_id == bindparam("user"), tools.c.function_name == bindparam("name"))
_IS_VERSION = (versions.c.tool_id == bindparam("id")) & (versions.c.version == bindparam("number"))
_VERSION = select(versions).where(_IS_VERSION)
_ADD_DIGESTS = (
    update(versions).where(_IS_VERSION, versions.c.secret_digests.is_(None)).values(secret_digests=bindparam("digests"))
)
_ADD_TOOL, _ADD_VERSION = insert(tools), insert(versions)
_READ_MARKER, _SAVE_MARKER = select(tool_changes.c.marker), Upsert(tool_changes)


class Owner(Input):
    user_id: Trimmed = Field(min_length=1, max_length=100)
    tenant_id: Trimmed | None = Field(None, max_length=100)


def version_ref(first: str, version: int) -> str:
    return first if version == 1 else f"{first}-v{version}"


def not_found() -> Refusal:
    return Refusal("tool_not_found", Text("The tool does not exist."))


def find(connection: Connection, ref: str) -> Row[Any]:
    row = connection.execute(_BY_REF, {"ref": first_ref(ref)}).first()
    if row is None:
        raise not_found()
    return row


def tool_ids(connection: Connection, user_id: str, refs: Iterable[str]) -> list[str]:
    wanted = set(map(first_ref, refs))
    found = list(connection.scalars(select(tools.c.id).where(tools.c.user_id == user_id, tools.c.ref.in_(wanted))))
    if len(found) < len(wanted):
        raise not_found()
    return found


def load_tools(connection: Connection, vault: Vault, ids: list[str]) -> list[tuple[str, int, Tool]]:
    rows = connection.execute(select(tools, versions.c.definition).select_from(CURRENT).where(tools.c.id.in_(ids)))
    return [(row.id, row.version, _opened(vault, row, row.definition)) for row in rows.all()]


def _opened(vault: Vault, row: Row[Any], definition: str) -> Tool:
    return Tool(Definition.model_validate(jsontext.loads(definition)), vault.open(row.sealed_secrets), row.user_id)


def _current_tool(connection: Connection, vault: Vault, row: Row[Any]) -> Tool:
    """Read by the row's own version number, so that the definition fits the secrets whatever changes meanwhile."""
    version = connection.execute(_VERSION, {"id": row.id, "number": row.version}).first()
    if version is None:
        raise not_found()
    return _opened(vault, row, version.definition)


def read_version(connection: Connection, ref: str, number: int | None = None) -> Row[Any]:
    tool = find(connection, ref)
    wanted = tool.version if number is None else number
    row = connection.execute(_VERSION, {"id": tool.id, "number": wanted}).first()
    if row is None:
        raise Refusal("version_not_found", Text("The tool has no such version."))
    return row


def read_definitions(connection: Connection, refs: list[str]) -> list[Any]:
    wanted = list(map(first_ref, refs))
    rows = connection.execute(
        select(tools.c.ref, versions.c.definition).select_from(CURRENT).where(tools.c.ref.in_(wanted))
    )
    found = {ref: jsontext.loads(definition) for ref, definition in rows}
    if found.keys() != set(wanted):
        raise not_found()
    return [found[ref] for ref in wanted]


def list_versions(connection: Connection, ref: str) -> list[dict[str, Any]]:
    tool = find(connection, ref)
    rows = connection.execute(
        select(versions.c.version, versions.c.created_at)
        .where(versions.c.tool_id == tool.id)
        .order_by(versions.c.version.desc())
    )
    return [{"version": n, "tool_ref_id": version_ref(tool.ref, n), "created_at": timestamp(at)} for n, at in rows]


def read_draft(connection: Connection, vault: Vault, data: Any, secrets_from: str | None) -> Tool:
    """A definition whose masks take their secrets from the tool `secrets_from`."""
    return Tool.read(data, _current_tool(connection, vault, find(connection, secrets_from)) if secrets_from else None)


def create_tool(
    connection: Connection,
    change: Change | None,
    vault: Vault,
    tool_id: str,
    owner: Owner,
    data: Any,
    secrets_from: str | None,
) -> dict[str, Any]:
    if earlier := connection.scalar(_REF_OF, {"id": tool_id}):
        return update_tool(connection, change, vault, earlier, data)
    tool = read_draft(connection, vault, data, secrets_from)
    name, code = _generate(connection, tool, tool_id, owner.user_id)
    # The tool's name stays out of its ref: a rename would leave it misleading.
    ref = f"tool-{secrets.token_hex(10)}"
    register_attempt(connection, change)
    digests = Digests(vault, None)
    row = {"id": tool_id, "ref": ref, **owner.model_dump(), **_current(vault, digests, tool, name, code, 1)}
    with may_lose_race():  # For the function name.
        connection.execute(_ADD_TOOL, row)
    _add_version(connection, digests, tool_id, 1, tool, code)
    return {"tool_ref_id": ref, "tool_name": name}


def update_tool(connection: Connection, change: Change | None, vault: Vault, ref: str, data: Any) -> dict[str, Any]:
    row = find(connection, ref)
    old, digests = _current_tool(connection, vault, row), Digests(vault, row.sealed_digest_key)
    if old.definition.secrets:
        check_stale_choices(read_definition(data), old.definition)
    tool, version = Tool.read(data, old), row.version + 1
    same_name = old.definition.name == tool.definition.name
    name, code = _generate(connection, tool, row.id, row.user_id, row.function_name if same_name else None)
    register_attempt(connection, change)
    with may_lose_race():
        # First, so that a concurrent update fails here and starts again from the newer secrets.
        _add_version(connection, digests, row.id, version, tool, code)
        # This is the last chance to learn the digests of a version that has none.
        connection.execute(_ADD_DIGESTS, {"id": row.id, "number": row.version, "digests": digests.of(old.secrets)})
        current = _current(vault, digests, tool, name, code, version)
        connection.execute(update(tools).where(tools.c.id == row.id).values(current))
    _mark_change(connection)
    return {"tool_ref_id": version_ref(row.ref, version), "tool_name": name, "definition": tool.definition.to_json()}


def delete_tool(connection: Connection, change: Change | None, ref: str) -> None:
    register_attempt(connection, change)
    tool = find(connection, ref)
    # Waits for an agent that is taking the tool just now. The delete would wait too, but not look again afterwards.
    connection.execute(select(tools.c.id).where(tools.c.id == tool.id).with_for_update())
    # A suspended agent does not count: its owner may be unable to see it.
    in_use = (
        exists()
        .select_from(grant_tools.join(grants).join(agents))
        .where(grant_tools.c.tool_id == tool.id, ~grants.c.suspended)
    )
    if not connection.execute(delete(tools).where(tools.c.id == tool.id, ~in_use)).rowcount:
        raise Refusal("tool_in_use", Text("The tool is in use by an agent and cannot be deleted."))
    _mark_change(connection)


def _mark_change(connection: Connection) -> None:
    """Call last, since it locks a row that every update and deletion needs."""
    _SAVE_MARKER(connection, {"id": 1, "marker": secrets.token_hex(16)})


def last_change(connection: Connection) -> str:
    """A value that changes when any tool is updated or deleted."""
    return connection.scalar(_READ_MARKER) or ""


def current_versions(connection: Connection, ids: list[str]) -> dict[str, int]:
    rows = connection.execute(select(tools.c.id, tools.c.version).where(tools.c.id.in_(ids)))
    return {row.id: row.version for row in rows}


def tool_after_change(connection: Connection, change: Change | None, tool_id: str) -> dict[str, Any] | None:
    """The tool as a change left it. Earlier attempts at that change are refused from now on."""
    register_attempt(connection, change)
    row = connection.execute(
        select(tools, versions.c.definition).select_from(CURRENT).where(tools.c.id == tool_id)
    ).first()
    return (
        {"tool_ref_id": version_ref(row.ref, row.version), "definition": jsontext.loads(row.definition)}
        if row
        else None
    )


@dataclass
class _OtherNames:
    """The function names of a user's other tools."""

    connection: Connection
    tool_id: str
    user_id: str

    def __contains__(self, name: object) -> bool:
        return self.connection.scalar(_NAMED, {"user": self.user_id, "name": name}) not in (None, self.tool_id)


def _generate(
    connection: Connection, tool: Tool, tool_id: str, user_id: str, name: str | None = None
) -> tuple[str, str]:
    name = name or unique(function_name(tool.definition.name), _OtherNames(connection, tool_id, user_id))
    return name, generate_module(name, tool.definition, tool.signature)


def _current(vault: Vault, digests: Digests, tool: Tool, name: str, code: str, version: int) -> dict[str, Any]:
    digest = hashlib.sha256(code.encode()).hexdigest()
    return {
        "function_name": name,
        "version": version,
        "code_digest": digest,
        "sealed_secrets": vault.seal(tool.secrets),
        "sealed_digest_key": digests.sealed_key(),
    }


def _add_version(connection: Connection, digests: Digests, tool_id: str, version: int, tool: Tool, code: str) -> None:
    definition = jsontext.dumps(tool.definition.to_json())
    row = {"tool_id": tool_id, "version": version, "definition": definition, "code": code, "created_at": now()}
    connection.execute(_ADD_VERSION, row | {"secret_digests": digests.of(tool.secrets)})
