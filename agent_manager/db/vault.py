"""Encrypting secrets under a key that is kept outside the database.

The operator may list several keys. The one in use is the one that opens the database's `key_check` row.
"""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import Connection, event, select

from agent_manager.db.database import LostRace, Upsert
from agent_manager.db.tables import key_check, metadata
from servicekit.files import generated_key
from servicekit.settings import StartError
from toolcrib import jsontext
from toolcrib.errors import Refusal
from toolcrib.messages import Text

# The name is what gets a column guarded here, and encrypted again by a rotation.
SEALED_COLUMNS = [column for table in metadata.sorted_tables for column in table.c if column.name.startswith("sealed")]

_KEY_CHECK = select(key_check.c.sealed)
_ADVICE = "Restore the key that this database was written with. Nothing has been changed."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Keyring:
    """The operator's keys, newest first: those in the variable if it is set, and otherwise those in the file."""

    configured: str | None = field(repr=False)
    file: Path

    def __str__(self) -> str:
        return "TOOLCRIB_ENCRYPTION_KEY" if self.configured else str(self.file)

    def keys(self) -> list[Fernet]:
        if not self.configured and not self.file.exists():
            raise StartError(
                f"the encryption key is missing: there is no {self.file} or TOOLCRIB_ENCRYPTION_KEY. {_ADVICE}"
            )
        try:
            listed = (self.configured or self.file.read_text()).replace(",", " ").split()
            # Fernet takes only the URL-safe alphabet, and `openssl rand -base64 32` writes the other.
            return [Fernet(key.replace("+", "-").replace("/", "_")) for key in listed or [""]]
        except ValueError:
            raise StartError(f"each encryption key in {self} must be 32 bytes in base64.") from None

    def key_of(self, sealed: str) -> Fernet:
        for key in self.keys():
            if opens(key, sealed):
                return key
        raise StartError(f"the encryption key in {self} is the wrong one. {_ADVICE}")


def opens(key: Fernet, sealed: str) -> bool:
    with suppress(InvalidToken):
        key.decrypt(sealed)
        return True
    return False


class Vault:
    """Encrypts and decrypts. After a rotation it uses the new key if that is listed, and otherwise refuses."""

    def __init__(self, keyring: Keyring, key: Fernet) -> None:
        self._keyring, self._key = keyring, key

    def seal(self, secrets: Mapping[str, str]) -> str:
        return self._key.encrypt(jsontext.encode(secrets)).decode()

    def open(self, sealed: str) -> dict[str, str]:
        try:
            plain = self._key.decrypt(sealed)
        except InvalidToken:
            plain = self._find_key(sealed).decrypt(sealed)
        return dict(jsontext.loads(plain.decode()))

    def check(self, connection: Connection) -> Fernet:
        """Switch to the key that the database is encrypted with now."""
        sealed, key = connection.execute(_KEY_CHECK).scalar_one(), self._key
        if not opens(key, sealed):
            key = self._key = self._find_key(sealed)
        return key

    def guard_write(self, conn: Connection, context: Any, **_event: Any) -> None:
        """Undo a write that used the key from before a rotation. A later rotation waits for the write to commit."""
        if not (context.isinsert or context.isupdate):
            return
        names = [column.name for column in SEALED_COLUMNS if column.table == context.compiled.statement.table]
        if written := [row[name] for name in names for row in context.compiled_parameters if row.get(name)]:
            key = self.check(conn)
            if not all(opens(key, sealed) for sealed in written):
                raise LostRace

    def _find_key(self, sealed: str) -> Fernet:
        try:
            return self._keyring.key_of(sealed)
        except (StartError, OSError):
            log.error(
                "No key in %s opens the stored secrets. If it was rotated, add the new key and restart.", self._keyring
            )
            raise Refusal("am_unavailable", Text("The Agent Manager is unavailable.")) from None


def open_vault(connection: Connection, configured_key: str | None, key_file: Path) -> Vault:
    """Make a key only for a new database, and refuse any key but the one that an older database was written with."""
    keyring = Keyring(configured_key, key_file)
    if connection.scalar(_KEY_CHECK) is None:
        if not configured_key:
            generated_key(key_file)
        Upsert(key_check, {"id": 1})(connection, {"id": 1, "sealed": keyring.keys()[0].encrypt(b"{}").decode()})
    vault = Vault(keyring, keyring.key_of(connection.execute(_KEY_CHECK).scalar_one()))
    event.listen(connection.engine, "after_cursor_execute", vault.guard_write, named=True)
    return vault
