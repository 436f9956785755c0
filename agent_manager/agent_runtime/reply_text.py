"""The model's text in one turn, passed on as it comes."""

from collections.abc import Callable, Mapping

from agent_manager.agent_runtime.environment import MODEL_KEY, redactor_of
from servicekit.protocol import Event


class ReplyText:
    def __init__(self, environment: Mapping[str, str], report: Callable[[Event], None]) -> None:
        self._key, self._redactor, self._report = environment.get(MODEL_KEY, ""), redactor_of(environment), report
        self._held, self._gap, self._spoke = "", "", False

    def add(self, piece: str) -> None:
        """An ending that may be the start of the model's key waits for the next piece, so that it can be masked."""
        text = self._redactor.text(self._held + piece)
        starts = range(max(len(text) - len(self._key), 0), len(text))
        cut = next((start for start in starts if self._key.startswith(text[start:])), len(text))
        self._held = text[cut:]
        self._say(text[:cut])

    def end_message(self) -> None:
        self._say(self._held)
        self._held, self._gap = "", "\n\n" if self._spoke else ""

    def _say(self, text: str) -> None:
        if text:
            self._report({"type": "text", "text": self._gap + text})
            self._gap, self._spoke = "", True
