"""Blanking known secrets in text that came from elsewhere, however that text encodes them."""

import base64
import html
import re
from collections.abc import Iterable
from typing import Any

from toolcrib.caching import cached

MASK = "********"
# Shorter ones would match ordinary words and numbers.
MIN_SECRET_LENGTH = 8
MAX_SECRET_LENGTH = 16_384


class Redactor:
    def __init__(self, secrets: Iterable[str], shortest: int = MIN_SECRET_LENGTH) -> None:
        self.secrets = sorted({secret for secret in secrets if len(secret) >= shortest}, key=len, reverse=True)
        self._encoded = [form for secret in self.secrets for form in _binary_encodings(secret)]
        # Escaping leaves letters and digits alone, so a plain search for these spares most text the slow pattern.
        runs = [max(re.findall("[A-Za-z0-9]*", secret), key=len) for secret in self.secrets]
        self._clues = [*runs, *self._encoded]

    def __reduce__(self) -> tuple[Any, ...]:
        return Redactor, (self.secrets, 0)

    @cached
    def _pattern(self) -> re.Pattern[str]:
        escaped = ["".join(map(_spellings, re.sub(r"\\+", r"\\", secret))) for secret in self.secrets]
        pattern = re.compile("|".join([*escaped, *(re.escape(form) + "=*" for form in self._encoded)]))
        # The module's own cache would keep the secrets after their tool is gone.
        re.purge()
        return pattern

    def suspects(self, text: str) -> bool:
        return any(clue in text for clue in self._clues)

    def text(self, text: str) -> str:
        return self._pattern.sub(MASK, text) if self.suspects(text) else text

    def json(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {self.text(key): self.json(member) for key, member in value.items()}
        if isinstance(value, list):
            return [self.json(item) for item in value]
        return MASK if type(value) is int and str(value) in self.secrets else value


def _binary_encodings(secret: str) -> list[str]:
    """Hex, and base64 both alone and at each of the three offsets that it can have inside longer data."""
    raw = secret.encode()
    if len(raw) < MIN_SECRET_LENGTH:
        return []
    forms = [raw.hex(), raw.hex().upper()]
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        inner = [raw[start : start + (len(raw) - start) // 3 * 3] for start in range(3)]
        forms += [encode(part).decode().rstrip("=") for part in (raw, *inner)]
    return sorted(set(forms), key=len, reverse=True)


def _spellings(character: str) -> str:
    """A pattern for one character as URLs, JSON and HTML write it."""
    if character.isascii() and character.isalnum():
        return character
    if character == "\\":
        # Each layer of JSON doubles a backslash. Taking the whole run at once keeps matching linear.
        return r"(?i:\\|%(?:25)?5c)++"
    escapes = [
        "".join(f"%(?:25)?{byte:02x}" for byte in character.encode()),
        "".join(rf"\\{{0,2}}u{unit}" for unit in character.encode("utf-16-be").hex(" ", 2).split()),
        f"&#0*{ord(character)};|&#x0*{ord(character):x};",
    ]
    plain = {character, html.escape(character), "\\" + character, "+" if character == " " else character}
    return f"(?:(?i:{'|'.join(escapes)})|{'|'.join(map(re.escape, sorted(plain, key=len, reverse=True)))})"
