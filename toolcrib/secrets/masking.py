"""Taking the secrets out of a definition, and putting them back only where they came from."""

import base64
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from urllib.parse import unquote, unquote_plus

from toolcrib import isolation, jsontext
from toolcrib.definition.model import Definition
from toolcrib.errors import Problem, invalid, refuse
from toolcrib.http.urls import UrlParts
from toolcrib.isolation.risk import masking_limit
from toolcrib.messages import Text, excerpt
from toolcrib.redaction import MASK, MAX_SECRET_LENGTH, Redactor
from toolcrib.secrets.detect import RESOURCE_ID, is_credential, looks_random
from toolcrib.secrets.locations import Slot, rewrite_slots

MAX_SECRETS = 50


def find_secrets(definition: Definition) -> dict[Slot, str]:
    """Every secret, and every mask that stands for one."""
    evident: dict[Slot, str] = {}
    others: dict[Slot, str] = {}

    def note(slot: Slot, value: str, is_secret: bool) -> str:
        if value:
            (evident if is_secret or _is_masked(value) else others)[slot] = value
        if is_secret and len(value) > MAX_SECRET_LENGTH:
            raise invalid(
                "invalid_auth", slot.field, Text("The length must be at most %(limit)s.", limit=MAX_SECRET_LENGTH)
            )
        if len(evident) > MAX_SECRETS:
            raise invalid(
                "invalid_auth", slot.field, Text("A tool may have at most %(limit)s secrets.", limit=MAX_SECRETS)
            )
        return value

    rewrite_slots(definition, note)
    # A key is still a key when it is pasted a second time under an innocent name.
    cleared = zip(others.items(), _without_copies(evident, list(others.values())), strict=True)
    return evident | {slot: value for (slot, value), without in cleared if without != value}


def masked_slots(definition: Definition) -> list[Slot]:
    return _masks_among(find_secrets(definition))


def _masks_among(secrets: Mapping[Slot, str]) -> list[Slot]:
    return [slot for slot, value in secrets.items() if _is_masked(value)]


def mask(definition: Definition) -> Definition:
    return _mask(definition, find_secrets(definition))


def _mask(definition: Definition, secrets: Mapping[Slot, str]) -> Definition:
    masked = rewrite_slots(definition, lambda slot, value, _: MASK if slot in secrets else value)
    [masked.description] = _without_copies(secrets, [masked.description])
    keys = [value for slot, value in secrets.items() if looks_random(value) and not slot.in_path]
    for field in ("name", "request_params", "request_body", "response_mapping"):
        text = jsontext.dumps(masked.model_dump(include={field})) if keys and getattr(masked, field) else ""
        if any(key in text for key in keys):
            raise invalid(
                "invalid_config", field, Text("Holds a copy of a secret, where models could read it. Remove it.")
            )
    return masked


def unmask(definition: Definition, stored: Mapping[str, str]) -> Definition:
    return rewrite_slots(
        definition, lambda slot, value, _: stored.get(slot.id, value) if unquote(value) == MASK else value
    )


def separate(definition: Definition, stored: Mapping[str, str] = {}) -> tuple[Definition, dict[str, str]]:
    """Return the masked definition and its secrets by slot id. A mask takes its secret from `stored`."""
    whole, secrets = definition, find_secrets(definition)
    if masks := _masks_among(secrets):
        whole = unmask(definition, stored)
        secrets = find_secrets(whole)
    # A kept secret must still count as one in its new surroundings, or the next read would show it.
    if unfilled := [slot for slot in masks if _is_masked(secrets.get(slot, MASK))]:
        message = Text("Enter the secret itself. A stored one is kept only for the same place, name and host.")
        raise refuse("invalid_auth", [Problem(slot.field, message) for slot in unfilled])
    return _mask(whole, secrets), {slot.id: value for slot, value in secrets.items()}


def display_url(masked: Definition) -> str:
    """The URL for lists: every query value is masked too, as any of them might be a secret."""
    parts = UrlParts.of(masked.url)
    query = "&".join(f"{key}={MASK}" if equals else MASK for key, equals, _ in parts.pairs)
    return excerpt(str(parts._replace(query=query)), 500)


def _is_masked(value: str) -> bool:
    return MASK in unquote(value)


def _without_copies(secrets: Mapping[Slot, str], texts: list[str]) -> list[str]:
    """Leaves out a secret that is a plain word, such as "password", which a definition may use innocently."""
    copies = Redactor(value for value in echoes(secrets) if len(value) >= 16 or not value.isalpha())
    if not any(map(copies.suspects, filter(None, texts))):
        return texts
    try:
        return list(isolation.run_blocking(copies.json, texts, limit=masking_limit(copies)))
    except isolation.TooHeavy:
        raise invalid("invalid_auth", "", Text("Masking the secrets takes too much time or memory.")) from None


def echoes(secrets: Mapping[Slot, str]) -> Iterator[str]:
    """Each secret, and each part of one that an API might repeat by itself."""
    has_other_credential = any(slot.field.startswith(("auth.", "headers.")) for slot in secrets)
    for slot, value in secrets.items():
        # Beside a key, a UUID in the path names a resource, and replies are of little use without it.
        if _is_masked(value) or (has_other_credential and slot.in_path and RESOURCE_ID.fullmatch(value)):
            continue
        yield value
        if slot.in_url:
            yield from (unquote(value), unquote_plus(value))
        elif slot.field.lower() == "headers.cookie":
            cookies = (cookie.strip().partition("=") for cookie in value.split(";"))
            yield from (text for name, _, text in cookies if is_credential(name) or not text.isalpha())
        else:
            scheme, _, token = value.partition(" ")
            yield token
            if scheme.lower() == "basic":
                with suppress(ValueError):
                    yield max(base64.b64decode(token).decode().split(":", 1)[::-1], key=bool)
        if slot.in_path or slot.field.startswith("headers."):
            yield from filter(looks_random, re.findall(r"[\w-]{16,}", value))
