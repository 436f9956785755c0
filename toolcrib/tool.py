"""A tool made ready to call."""

import pickle
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from toolcrib.arguments.signature import Signature
from toolcrib.auth.token_cache import Token, TokenCache
from toolcrib.auth.token_endpoint import basic_credentials, token_requests
from toolcrib.caching import cached
from toolcrib.definition.model import Definition, read_definition
from toolcrib.redaction import Redactor
from toolcrib.request.template import Request, RequestTemplate, authorization
from toolcrib.secrets.masking import find_secrets, mask, masked_slots, redactor_for, separate, unmask

# A token that has been replaced may still be valid, and an API may still repeat it.
_TOKENS_MASKED = 4


class Tool:
    def __init__(self, masked: Definition, secrets: Mapping[str, str], owner: str = "") -> None:
        """For a definition that has been checked. The heavy work of one owner's tools takes turns."""
        self.definition = masked
        self.secrets = secrets
        self.owner = owner
        self.is_warm = False
        self.tokens = TokenCache(masked.timeout)
        self._recent_tokens: tuple[str, ...] = ()

    @classmethod
    def read(cls, data: Any, stored: Mapping[str, str] = {}) -> "Tool":
        """Read a definition as a user wrote it. A mask in it takes its secret from `stored`."""
        tool = cls(*separate(read_definition(data), stored))
        tool.signature = Signature(tool.definition, check=True)
        return tool

    @staticmethod
    @lru_cache(maxsize=8)
    def unpack(packed: bytes) -> "Tool":
        return Tool(*pickle.loads(packed))

    @cached
    def packed(self) -> bytes:
        """For a side process."""
        return pickle.dumps((self.definition, dict(self.secrets)))

    def warm_up(self) -> None:
        """Build what a first call needs. For a large definition that is too much for the event loop."""
        _ = self.template, self.redactor, self.packed
        if self.signature.light_bytes:
            _ = self.signature.validator, self.signature.input_schema
        self.is_warm = True

    @cached
    def signature(self) -> Signature:
        return Signature(self.definition)

    @cached
    def _whole(self) -> Definition:
        return unmask(self.definition, self.secrets)

    @cached
    def template(self) -> RequestTemplate:
        return RequestTemplate(self._whole, self.signature)

    @cached
    def masked_template(self) -> RequestTemplate:
        return RequestTemplate(self.definition, self.signature)

    @cached
    def token_requests(self) -> list[Request]:
        """The ways to ask for an OAuth2 token. Once one has worked, it is the only one."""
        return token_requests(self._whole.auth)

    @cached
    def redactor(self) -> Redactor:
        return self._new_redactor()

    def conceal(self, token: Token) -> None:
        """Make `redactor` mask this token too."""
        if token.value not in self._recent_tokens:
            self._recent_tokens = (token.value, *self._recent_tokens)[:_TOKENS_MASKED]
            self.redactor = self._new_redactor()

    def _new_redactor(self) -> Redactor:
        secrets = {slot: self.secrets[slot.id] for slot in masked_slots(self.definition)}
        return redactor_for(secrets, *_header_credentials(self._whole), *self._recent_tokens)


def strict_redactor(definition: Definition) -> Redactor:
    """For a message about an unsaved definition, where even a short secret is worth blanking."""
    secrets = find_secrets(definition)
    return redactor_for(secrets, *_header_credentials(definition), *secrets.values(), shortest=1)


def _header_credentials(definition: Definition) -> list[str]:
    """The auth settings as an Authorization header spells them."""
    if definition.auth.type == "oauth2":
        return basic_credentials(definition.auth)
    return [(authorization(definition.auth) or "").partition(" ")[2]]


def check_definition(data: Any) -> tuple[Definition, Definition, Signature]:
    """Check all of a definition but its masks. Returns it cleaned, the same masked, and its signature."""
    definition = read_definition(data)
    masked = mask(definition)
    return definition, masked, Signature(masked, check=True)


def check_schemas(schemas: dict[str, Any]) -> Signature:
    """Check `request_params` and `request_body` of a definition whose other fields are not ready."""
    params = schemas.get("request_params")
    properties = params.get("properties") if isinstance(params, dict) else None
    # Whatever the author means for the path is given a place there.
    in_path = [
        name
        for name, member in (properties.items() if isinstance(properties, dict) else ())
        if isinstance(member, dict) and (member.get("in") == "path" or member.get("style") in ("label", "matrix"))
    ]
    url = "https://host.invalid" + "".join(f"/{{{name}}}" for name in in_path)
    return check_definition({"name": "draft", "method": "POST", "url": url, **schemas})[2]
