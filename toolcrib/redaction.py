"""Blanking known secrets in text that came from elsewhere, however that text encodes them."""

import base64
import html
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from toolcrib.caching import cached
from toolcrib.messages import Text

MASK = "********"
# Shorter ones would match ordinary words and numbers, so only `Redactor.short` masks them.
MIN_SECRET_LENGTH = 8
MAX_SECRET_LENGTH = 16_384

# A word also starts after an escape, such as the %3D of a URL or the \n of JSON.
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=%[0-9A-Fa-f]{2})|(?<=%25[0-9A-Fa-f]{2})|(?<=\\[nrt])|(?<=\\u[0-9A-Fa-f]{4}))"
_WORD_END = "(?![A-Za-z0-9])"


class Redactor:
    def __init__(self, secrets: Iterable[str], shortest: int = MIN_SECRET_LENGTH) -> None:
        self._all, self._shortest = sorted(set(filter(None, secrets)), key=len, reverse=True), shortest
        self.secrets = [secret for secret in self._all if len(secret) >= shortest]
        self._encoded = [form for secret in self.secrets for form in _binary_encodings(secret)]
        # Escaping leaves letters and digits alone, so a plain search for these spares most text the slow pattern.
        runs = [max(re.findall("[A-Za-z0-9]*", secret), key=len) for secret in self.secrets]
        self._clues = [*runs, *self._encoded]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._all, self._shortest)

    @cached
    def short(self) -> "Redactor":
        """Masks the secrets that are too short for this one. It is for errors and headers, where APIs echo them."""
        return _WordRedactor(self._all[len(self.secrets) :], shortest=1)

    def _pattern_for(self, secret: str) -> str:
        return "".join(map(_spellings, re.sub(r"\\+", r"\\", secret)))

    @cached
    def _pattern(self) -> re.Pattern[str]:
        escaped = map(self._pattern_for, self.secrets)
        pattern = re.compile("|".join([*escaped, *(re.escape(form) + "=*" for form in self._encoded)]))
        # The module's own cache would keep the secrets after their tool is gone.
        re.purge()
        return pattern

    def suspects(self, text: str) -> bool:
        return any(map(text.__contains__, self._clues))

    def text(self, text: str) -> str:
        return self._pattern.sub(MASK, text) if self.suspects(text) else text

    def message(self, message: Any) -> Any:
        """Masks only what a message quotes, so that it can still be translated."""
        if isinstance(message, Text):
            return Text(message.template, **{name: self.message(value) for name, value in message.values.items()})
        return self.text(message) if isinstance(message, str) else message

    def json(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {self.text(key): self.json(member) for key, member in value.items()}
        if isinstance(value, list):
            return [self.json(item) for item in value]
        return MASK if type(value) in (int, float, Decimal) and str(value) in self.secrets else value


class _WordRedactor(Redactor):
    """Masks a secret only where it is not part of a longer word or number."""

    def text(self, text: str) -> str:
        """A message quotes only the start of a reply, and that may end within a secret."""
        for secret in self.secrets if text.endswith("…") else ():
            starts = (secret[:length] + "…" for length in range(len(secret) - 1, 1, -1))
            if start := next(filter(text.endswith, starts), None):
                text = text.removesuffix(start) + MASK + "…"
        return super().text(text)

    def _pattern_for(self, secret: str) -> str:
        return _WORD_START * secret[0].isalnum() + super()._pattern_for(secret) + _WORD_END * secret[-1].isalnum()


NO_SECRETS = Redactor(())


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
    """A pattern for one character as URLs, JSON, HTML and XML write it."""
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
    if character == "'":
        plain.add("&apos;")
    return f"(?:(?i:{'|'.join(escapes)})|{'|'.join(map(re.escape, sorted(plain, key=len, reverse=True)))})"
