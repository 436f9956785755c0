"""The same operations as a user's tools and calls pile up."""

import time
import uuid
from datetime import timedelta

from sqlalchemy import insert, select

from agent_manager.db.tables import tools, versions
from benchmarks.rig import MARK, load, megabytes, milliseconds, report, signed_in
from benchmarks.versus import call, weather
from tests.support.product import TOOLS, definition, rpc
from webapp.tools.models import ExternalDataTool

SIZES = (1_000, 10_000, 100_000)


def measure(rig):
    with rig.product as product:
        user = product.new_user()
        tool_id = user.data("POST", TOOLS, weather(rig.api, "weather"))["id"]
        key, path, page = user.add_key(tool_id), f"{TOOLS}/{tool_id}", signed_in(product, user)
        operations = {
            "List": lambda: user.data("GET", TOOLS),
            "List, page 50": lambda: user.data("GET", TOOLS + "?page=50"),
            "List by status": lambda: user.data("GET", TOOLS + "?status=error"),
            "Search, one match": lambda: user.data("GET", TOOLS + "?q=copy-777."),
            "Search, all match": lambda: user.data("GET", TOOLS + "?q=weather"),
            "The tool list page": lambda: page("/tools"),
            "Create and delete a tool": lambda: user.data("DELETE", f"{TOOLS}/{user.add_tool(rig.api)}"),
            "Update a tool": lambda: user.data("PUT", path, definition(rig.api, name="weather")),
            "Test a tool": lambda: user.data("POST", path + "/test"),
            "Call over MCP": lambda: rpc(key, "tools/call", name="weather").json()["result"],
        }
        columns = []
        for have, size in zip((1, *SIZES), SIZES, strict=False):
            _copy_tool(product, tool_id, range(have, size))
            columns.append([f"{milliseconds(action):.1f} ms" for action in operations.values()])
            columns[-1].append(f"{megabytes(product.process.pid):.0f} MB")
        report("Operation", *(f"{size:,} tools" for size in SIZES))
        print("|---" * (len(SIZES) + 1) + "|")
        for row in zip([*operations, "Memory (PSS)"], *columns, strict=True):
            report(*row)

        made = 0
        while made < 1_000_000:
            made += load(key["mcp_url"], key["key"], MARK, call("weather"), seconds=10)["requests"]
        time.sleep(2)
        print(f"\n| After {made:,} calls of one tool | Median |\n|---|---|")
        for title, action, times in [
            ("Its calls", lambda: user.data("GET", path + "/calls"), 15),
            ("Its page of charts", lambda: page(f"/tools/{tool_id}/calls"), 15),
            ("The tool list page", lambda: page("/tools"), 15),
            ("Delete it", lambda: user.data("DELETE", path), 1),
        ]:
            report(title, f"{milliseconds(action, times):.1f} ms")
        report("Memory (PSS)", f"{megabytes(product.process.pid):.0f} MB")


def _copy_tool(product, tool_id, numbers):
    """Straight into both databases, since making this many through the API would take a quarter of an hour."""
    ids, records = {number: uuid.uuid4() for number in numbers}, ExternalDataTool.__table__

    def copy(connection, table, which, changes):
        original = connection.execute(select(table).where(which)).mappings().first()
        connection.execute(insert(table), [{**original, **changes(original, n, ids[n])} for n in numbers])

    def record(original, number, new_id):
        name, created_at = f"copy-{number}.", original["created_at"] - timedelta(seconds=number)
        texts = {"name": name, "search_text": name + original["search_text"], "tool_ref_id": f"tool-{new_id.hex}"}
        return {"id": new_id, "created_at": created_at, **texts}

    def tool(_, number, new_id):
        return {"id": str(new_id), "ref": f"tool-{new_id.hex}", "function_name": f"copy_{number}", "version": 1}

    first_version = (versions.c.tool_id == tool_id) & (versions.c.version == 1)
    with product.connect("manager") as connection:
        copy(connection, tools, tools.c.id == tool_id, tool)
        copy(connection, versions, first_version, lambda _original, _number, new_id: {"tool_id": str(new_id)})
        connection.commit()
    with product.connect("webapp") as connection:
        copy(connection, records, records.c.id == uuid.UUID(tool_id), record)
        # PostgreSQL would do this by itself within a minute.
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE")
        connection.commit()
