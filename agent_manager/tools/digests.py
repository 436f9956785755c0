"""Telling whether a secret differs between two versions of a tool, without keeping the old one."""

import hmac
import secrets
from collections.abc import Mapping

from agent_manager.db.vault import Vault
from toolcrib import jsontext


class Digests:
    """Keyed for one tool, so that equal secrets of two tools do not show as equal."""

    def __init__(self, vault: Vault, sealed_key: str | None) -> None:
        self._vault = vault
        self._key = vault.open(sealed_key)["key"] if sealed_key else secrets.token_hex(32)

    def of(self, by_slot: Mapping[str, str]) -> str:
        key = self._key.encode()
        return jsontext.dumps({slot: hmac.digest(key, text.encode(), "sha256").hex() for slot, text in by_slot.items()})

    def sealed_key(self) -> str:
        return self._vault.seal({"key": self._key})
