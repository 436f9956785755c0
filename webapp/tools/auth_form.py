"""The form fields for auth settings, made from what each kind declares."""

from typing import Any, NamedTuple

from flask_babel import lazy_gettext
from wtforms import Field, SelectField, StringField

from toolcrib.auth.base import Role
from toolcrib.auth.kinds import KINDS
from webapp.forms import Form

# For each kind, the roles of its fields, by their keys in a definition.
_ROLES = {
    name: {kind.model_fields[field].alias or field: role for field, role in kind.roles.items()}
    for name, kind in KINDS.items()
}
# Kinds that have a key in common share its input.
_INPUTS = {key: role for roles in _ROLES.values() for key, role in roles.items()}


class AuthInput(NamedTuple):
    field: Field
    # "secret", "public", "setting" or "endpoint".
    role: str
    example: str
    kinds: list[str]


class AuthFields(Form):
    auth_type = SelectField(
        lazy_gettext("Authentication"),
        choices=[(name, lazy_gettext(kind.label)) for name, kind in KINDS.items()],
        default="none",
    )

    known_as = {f"auth_{key}": f"auth.{key}" for key in _INPUTS} | {"auth_type": "auth"}

    def auth_inputs(self) -> list[AuthInput]:
        return [
            AuthInput(self[f"auth_{key}"], type(role).__name__.lower(), role.example, _kinds_with(key))
            for key, role in _INPUTS.items()
        ]

    def auth(self) -> dict[str, Any]:
        keys = _ROLES.get(self.auth_type.data, ())
        return {"type": self.auth_type.data} | {key: self[f"auth_{key}"].data for key in keys}


def _kinds_with(key: str) -> list[str]:
    return [name for name, roles in _ROLES.items() if key in roles]


def _field(role: Role) -> Field:
    if role.choices:
        return SelectField(
            lazy_gettext(role.label), choices=[(v, lazy_gettext(text)) for v, text in role.choices.items()]
        )
    return StringField(lazy_gettext(role.label))


for _key, _role in _INPUTS.items():
    setattr(AuthFields, f"auth_{_key}", _field(_role))


def auth_values(auth: dict[str, Any] | None) -> dict[str, Any]:
    return {f"auth_{key}": value for key, value in (auth or {}).items()}
