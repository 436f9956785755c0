"""An agent's log as its owner sees it, whichever runner it comes from."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from agent_manager.agent_runtime.environment import redactor_of
from servicekit.database import now, timestamp
from toolcrib.messages import excerpt
from toolcrib.redaction import MASK

RECENT_LINES = 200
STARTED = "--- Started."
_LONGEST_LINE = 1000
# Enough for RECENT_LINES of any text.
_FILE_BYTES = 1024 * 1024
# The URL of the operator's proxy or model may hold a password.
_USER_IN_URL = re.compile(r"(?<=://)[^/\s]+(?=@)")
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


def stopped(cause: str) -> str:
    return f"--- Stopped ({cause})."


class LogRedactor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._redactor = redactor_of(environment)

    def line(self, printed: str) -> str:
        # Masked before it is cut, since half a secret would not be recognised.
        masked = _USER_IN_URL.sub(MASK, self._redactor.text(printed.rstrip()))
        return _CONTROLS.sub("\ufffd", excerpt(masked, _LONGEST_LINE))


class LogFile:
    """Written by one worker and read by any. A full file becomes the older of two, so the log has a fixed size."""

    def __init__(self, folder: Path, agent_id: str) -> None:
        self._older, self._newer = folder / f"{agent_id}.older.log", folder / f"{agent_id}.log"

    def add(self, line: str) -> None:
        # A full disk must not stop the agent.
        with suppress(OSError), self._newer.open("ab") as file:
            file.write(f"{timestamp(now())} {line}\n".encode())
            if file.tell() > _FILE_BYTES:
                self._newer.replace(self._older)

    def recent(self) -> list[str]:
        lines: list[bytes] = []
        for path in (self._older, self._newer):
            with suppress(FileNotFoundError):
                lines += path.read_bytes().splitlines()
        return [line.decode(errors="replace") for line in lines[-RECENT_LINES:]]

    @staticmethod
    def keep_only(folder: Path, agent_ids: set[str]) -> None:
        for path in folder.glob("*.log"):
            if path.name.partition(".")[0] not in agent_ids:
                path.unlink()
