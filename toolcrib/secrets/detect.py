"""Recognising a credential by its name or its look.

A miss shows a key to a model; a false alarm blanks an innocent word in replies. So the rules are specific.
"""

import re

from toolcrib.names import words

# Each pattern below is matched against a name's lower-case words, run together.
_CERTAIN = re.compile(
    r"secret(?!ar)|passw(or)?d|passphrase|credential|apikey"
    r"|(app(id|code)|(app|access|auth|client|license|private|subscription|user)key(id)?|sess(ion)?id"
    r"|(access|api|app|auth|bearer|bot|private|refresh|security|session)token|^(ak|sk|pwd|jwt|authorization))$"
)
_CHINESE = re.compile("密钥|密码|令牌")
_LIKELY_LAST_WORDS = frozenset(
    {"ak", "auth", "authentication", "authorization", "bearer", "cookie", "jwt", "key", "pass", "pwd", "session"}
    | {"sig", "sign", "signature", "sk"}
)
# These count only with a value that looks random. Azure Functions call their key "code", and Tianditu "tk".
_POSSIBLE = re.compile(r"token|(key|code|^tk)$")
_HARMLESS = re.compile(
    r"(cache|continuation|cursor|field|group|idempotency|index|issue|next|order|page|pagination|partition|primary"
    r"|project|row|search|sort|sync)(key|token)$|(count|length|method|mode|name|policy|type|version)$"
)

RESOURCE_ID = re.compile(r"(?i)(?=[0-9-]*[a-f])[0-9a-f]{20,}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_TIMESTAMP = re.compile(r"\d{8}T\d{4,6}Z?")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_SYLLABLE = re.compile(r"(?i)(?=.*[aeiouy]).[a-z]+")
_WEBHOOK = re.compile(r"(?i)/(web)?hooks?/")
_SLACK = re.compile(r"/T[A-Z0-9]+/B[A-Z0-9]+/$")


def is_credential(name: str, value: str = "") -> bool:
    """For a header, a cookie or a query key."""
    parts = _words(name)
    joined = "".join(parts)
    if _HARMLESS.search(joined):
        return False
    likely = joined.endswith("token") or (bool(parts) and parts[-1] in _LIKELY_LAST_WORDS)
    return likely or _is_certain(name) or (bool(_POSSIBLE.search(joined)) and looks_random(value))


def is_credential_property(name: str, value: str, fixed: bool) -> bool:
    """For a property's const or default. The bar is higher, as `object_key` or `sellToken` must stay an argument."""
    if _is_certain(name):
        return fixed or len(value) >= 8
    if value.startswith("0x"):  # A blockchain address.
        return False
    if "".join(_words(name)).removeprefix("x") in ("key", "token"):
        return looks_random(value) or (fixed and len(value) >= 8 and bool(re.search(r"\d", value)))
    return fixed and is_credential(name, value) and looks_random(value)


def is_path_token(segment: str, path_before: str) -> bool:
    if _SLACK.search(path_before):
        return len(segment) >= 8
    in_webhook = bool(_WEBHOOK.search(path_before)) and len(segment) >= 16 and bool(re.search(r"\d", segment))
    return (in_webhook and not segment.isdigit()) or looks_random(segment)


def looks_random(text: str) -> bool:
    """Whether text reads as a generated token, not as words, a version or a date."""
    text = _TIMESTAMP.sub("", text[:500])
    if len(text) < 16:
        return False
    pieces = [piece for run in re.findall(r"[A-Za-z0-9]{8,}", text) for piece in _PIECE.findall(run)]
    odd_pieces = sum(piece.isupper() or not _SYLLABLE.fullmatch(piece) for piece in pieces)
    return odd_pieces >= 4 or bool(RESOURCE_ID.search(text))


def _words(name: str) -> list[str]:
    return words(name[:200].rstrip("0123456789"))


def _is_certain(name: str) -> bool:
    joined = "".join(_words(name))
    return bool(_CHINESE.search(name) or (_CERTAIN.search(joined) and not _HARMLESS.search(joined)))
