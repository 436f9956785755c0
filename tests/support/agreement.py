"""What must be true of the two stores and the agents' processes whenever no change is under way."""

import json
import uuid
from collections import Counter, defaultdict
from contextlib import suppress

import psutil

from agent_manager.agent_runtime.environment import MCP_KEY
from agent_manager.tools.store import CURRENT, version_ref
from servicekit.protocol import hash_key
from tests.support.waiting import eventually

PROGRAM = "agent_manager.agent_runtime"


def assert_agreement(replicas, users, earlier_processes=()):
    """Waits for repairs to end. From then on, any difference between the stores is a fault."""
    product, owners = replicas[0], {user.id for user in users}
    with product.connect("webapp") as web, product.connect("manager") as manager:
        eventually(lambda: not [row for row in _rows(web, "open_changes") if _id(row.owner_id) in owners])
        recorded, held = _recorded(web), _held(manager)
        for kind in ("tools", "agents", "keys"):
            assert _of(owners, recorded[kind]) == _of(owners, held[kind]), kind
        disabled = {row.user_id for row in _rows(manager, "disabled_users")}
        grants = {row.key_hash: row for row in _rows(manager, "grants")}

    # The local runner of each replica has one process for each agent, and no other.
    wanted = Counter(_of(owners - disabled, held["agents"]).keys())
    for replica in replicas:
        eventually(lambda: _running(replica, grants, owners) == wanted)  # noqa: B023
    supervised = {process for replica in replicas for process in replica.processes(PROGRAM)}
    eventually(lambda: not any(map(_is_alive, set(earlier_processes) - supervised)))


def _recorded(web):
    """By the web app. A `pending` tool has no ref, and so no equal in the Agent Manager."""
    agent_tools = _links(web, "custom_agent_tools", "agent_id", "tool_id")
    key_tools = _links(web, "access_key_tools", "key_id", "tool_id")
    key_agents = _links(web, "access_key_agents", "key_id", "agent_id")
    tools, agents, keys = {}, {}, {}
    for row in _rows(web, "external_data_tools"):
        tools[_id(row.id)] = (_id(row.owner_id), row.name, row.tool_ref_id, row.status)
    for row in _rows(web, "custom_agents"):
        each = _id(row.id)
        agents[each] = (_id(row.owner_id), row.name, row.cpu_request, row.memory_request, agent_tools[each])
    for row in _rows(web, "access_keys"):
        each = _id(row.id)
        keys[each] = (_id(row.owner_id), row.key_hash, row.calls_per_minute, key_tools[each], key_agents[each])
    return {"tools": tools, "agents": agents, "keys": keys}


def _held(manager):
    """By the Agent Manager. Secrets are stored in their tool's row, so an orphaned one is a tool too many."""
    granted_tools = _links(manager, "grant_tools", "grant_id", "tool_id")
    granted_agents = _links(manager, "grant_agents", "grant_id", "agent_id")
    tools, agents, keys = {}, {}, {}
    for row in manager.execute(CURRENT.select()):
        tools[row.id] = (row.user_id, json.loads(row.definition)["name"], version_ref(row.ref, row.version), "active")
    for row in _rows(manager, "deployed_agents"):
        config = json.loads(row.config)
        agents[row.id] = (row.user_id, row.name, config["cpu_request"], config["memory_request"], granted_tools[row.id])
    for row in _rows(manager, "grants"):
        if row.id not in agents:
            keys[row.id] = (
                row.user_id,
                row.key_hash,
                row.calls_per_minute,
                granted_tools[row.id],
                granted_agents[row.id],
            )
    return {"tools": tools, "agents": agents, "keys": keys}


def _running(replica, grants, owners):
    """How many processes each of these owners' agents has. Those of no agent at all count under None."""
    found = Counter()
    for process in replica.processes(PROGRAM):
        with suppress(psutil.Error, KeyError):
            grant = grants.get(hash_key(process.environ()[MCP_KEY]))
            if grant is None or grant.user_id in owners:
                found[grant and grant.id] += 1
    return found


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _rows(connection, table):
    return connection.exec_driver_sql(f"SELECT * FROM {table}").all()


def _links(connection, table, source, target):
    links = defaultdict(set)
    for row in _rows(connection, table):
        links[_id(getattr(row, source))].add(_id(getattr(row, target)))
    return links


def _of(owners, records):
    return {record_id: record for record_id, record in records.items() if record[0] in owners}


def _id(value):
    return str(uuid.UUID(str(value)))
