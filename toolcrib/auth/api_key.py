from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from toolcrib.auth.base import AuthKind, NotEmpty, Placement, Secret, Setting
from toolcrib.http.headers import check_header_name, check_header_value
from toolcrib.http.request import Place
from toolcrib.messages import Text
from toolcrib.validation import Lower

_PLACES = {"header": Text("Header"), "query": Text("Query"), "body": Text("Body"), "path": Text("Path")}


class ApiKeyAuth(AuthKind):
    """A key under a name of the API's choosing."""

    label = Text("API key")

    type: Literal["api_key"]
    key: Annotated[NotEmpty, Secret(Text("Key or token"))]
    place: Annotated[Place, Lower, Setting(Text("Send in"), choices=_PLACES)] = Field("header", alias="in")
    name: Annotated[NotEmpty, Setting(Text("Key name"), example="X-API-Key")]

    @model_validator(mode="after")
    def _sendable(self) -> Self:
        if self.place == "header":
            check_header_name(self.name, "name")
        check_header_value(self.key, "key")
        return self

    def placement(self) -> Placement:
        return Placement(self.place, self.name, self.key)

    def encoded_secrets(self) -> list[str]:
        """A server that repeats a Cookie header repeats each value by itself."""
        cookies = self.key.split(";") if (self.place, self.name.lower()) == ("header", "cookie") else ()
        return [cookie.partition("=")[2].strip().strip('"') for cookie in cookies]

    def slot_name(self, name: str) -> str:
        return f"auth api_key {self.place} {self.name.lower() if self.place == 'header' else self.name}"
