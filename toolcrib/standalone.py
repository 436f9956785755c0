"""What a generated file imports: the same executor, with the secrets taken from environment variables."""

import asyncio
import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from toolcrib import executor, jsontext
from toolcrib.arguments.signature import Signature
from toolcrib.caching import cached
from toolcrib.definition.model import Definition
from toolcrib.errors import CallError, Refusal, invalid
from toolcrib.http.addresses import Rule
from toolcrib.http.client import Network, NetworkSettings
from toolcrib.http.urls import UrlParts
from toolcrib.jsontext import as_text
from toolcrib.messages import Text
from toolcrib.secrets.masking import masked_slots, unmask
from toolcrib.tool import Tool


class StandaloneTool:
    """`secrets` names the environment variable for each masked field of `definition`."""

    def __init__(self, name: str, definition: dict[str, Any], secrets: Mapping[str, str] = {}) -> None:
        self.name, self.definition, self._variables = name, Definition.read(definition), secrets
        self._last: tuple[dict[str, str], Tool] | None = None

    @cached
    def signature(self) -> Signature:
        return Signature(self.definition)

    def tidy(self, arguments: Any) -> Any:
        """Let a model take arguments as loosely as a call does: "7" for 7, null for absent, the API's own keys."""
        return self.signature.tidy(arguments) if isinstance(arguments, dict) else arguments

    async def call(self, arguments: BaseModel | dict[str, Any]) -> Any:
        """Return the result. Raises Refusal if nothing could be sent, and CallError if the call failed."""
        if isinstance(arguments, BaseModel):
            arguments = arguments.model_dump(by_alias=True, exclude_unset=True)
        try:
            jsontext.check_finite(arguments)
        except (ValueError, TypeError):
            raise invalid("invalid_arguments", "", Text("Holds a value that JSON cannot hold, such as NaN.")) from None
        tool, settings = self._tool(), NetworkSettings.from_environment()
        # Whoever runs the file is the operator, and has chosen to call the hosts that it names.
        origins = [url.origin for url in (UrlParts.of(self.definition.url), *self.definition.auth.endpoints())]
        own_hosts = [Rule.parse(f"{origin.host_subcomponent}:{origin.port}") for origin in origins]
        network = Network(replace(settings, allowed=(*settings.allowed, *own_hosts)))
        try:
            outcome = await executor.call(network, tool, arguments)
        finally:
            await network.close()
        if outcome.error:
            raise outcome.error
        return outcome.result

    def main(self) -> None:
        """Call with the JSON object on the command line, and print the result."""
        try:
            typed = os.fsencode(sys.argv[1]) if sys.argv[1:] else b"{}"
            print(as_text(asyncio.run(self.call(jsontext.read_document(typed, "invalid_arguments")))))
        except (Refusal, CallError) as error:
            sys.exit(error.message)

    def _tool(self) -> Tool:
        """The same one while the secrets stay the same, so that an OAuth2 token outlives a call."""
        secrets = self._secrets()
        if self._last is None or self._last[0] != secrets:
            self._last = secrets, Tool.read(unmask(self.definition, secrets).to_json())
        return self._last[1]

    def _secrets(self) -> dict[str, str]:
        secrets = {}
        for slot in masked_slots(self.definition):
            variable = self._variables[slot.field]
            if not os.environ.get(variable):
                raise invalid("invalid_auth", slot.field, Text("Set the environment variable %(name)s.", name=variable))
            secrets[slot.id] = os.environ[variable]
        return secrets
