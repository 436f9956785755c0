"""Settings for every auth kind, made from what the kind declares, so that a new kind is tested without a word here."""

from tests.support.marks import mark
from toolcrib.auth.base import Endpoint, Secret
from toolcrib.auth.kinds import KINDS


def settings_for(name, url):
    """Every field is filled in, and each secret is marked with its field's name."""
    kind, auth = KINDS[name], {"type": name}
    for field, role in kind.roles.items():
        if isinstance(role, Secret):
            value = mark(field)
        elif isinstance(role, Endpoint):
            value = f"{url}/{field}?appid={mark(field)}"
        else:
            value = role.example or list(role.choices or [None, f"some-{field}"])[1]
        auth[kind.model_fields[field].alias or field] = value
    return auth
