"""An installation's databases and keys as text files, and back."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing

import psycopg2
from sqlalchemy import text

_DATABASES = {"webapp": "DATABASE_URL", "manager": "MANAGER_DATABASE_URL"}
_KEY_FILES = ("webapp/secret.key", "manager/encryption.key", "manager/token")

_MOVE_CALLS = text(
    "UPDATE tool_calls SET calls = :calls, at_ms = :at_ms"
    " WHERE tool_id = :tool_id AND failed = :failed AND number = :number"
)
_MOVE_TALLIES = text(
    "UPDATE tool_call_tallies SET start = start + :by, expires = expires + :by WHERE seconds = :period"
)


def dump(product, folder):
    keys = {name: (product.data / name).read_text() for name in _KEY_FILES}
    (folder / "keys.json").write_text(json.dumps(keys, indent=1) + "\n")
    for service, variable in _DATABASES.items():
        if url := product.settings.get(variable):
            script = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", "--no-privileges", url], text=True)
            # Comments go, and so do the commands that only psql understands.
            script = re.sub(r"(?m)^\n*--\n-- .*\n--\n+|^(-- Dumped|\\restrict|\\unrestrict) .*\n+", "", script)
        else:
            with closing(_connect(product, service)) as connection:
                script = "\n".join(connection.iterdump())
        (folder / f"{service}.sql").write_text(script.strip() + "\n")


def restore(product, folder):
    """Into an installation that has not been started."""
    for name, content in json.loads((folder / "keys.json").read_text()).items():
        (product.data / name).parent.mkdir(parents=True, exist_ok=True)
        (product.data / name).write_text(content)
    for service in _DATABASES:
        _execute(product, service, (folder / f"{service}.sql").read_text())


def move_calls(product, seconds):
    """Make the restored calls later by whole minutes, since the call log drops them after 30 days."""
    with product.connect("manager") as connection:
        for row in connection.execute(text("SELECT tool_id, failed, number, calls FROM tool_calls")).mappings().all():
            calls = [[at_ms + seconds * 1000, *rest] for at_ms, *rest in json.loads(row["calls"])]
            connection.execute(_MOVE_CALLS, {**row, "calls": json.dumps(calls), "at_ms": calls[-1][0]})
        # A tally must still start on a whole minute or hour.
        for period in (60, 3600):
            connection.execute(_MOVE_TALLIES, {"by": seconds // period * period, "period": period})
        connection.commit()


def _connect(product, service):
    url = product.settings.get(_DATABASES[service])
    return psycopg2.connect(url) if url else sqlite3.connect(product.data / service / f"{service}.db")


def _execute(product, service, script):
    with closing(_connect(product, service)) as connection, connection:
        cursor = connection.cursor()
        (cursor.executescript if isinstance(connection, sqlite3.Connection) else cursor.execute)(script)
