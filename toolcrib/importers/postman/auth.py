"""Postman's auth settings, in the format of a definition."""

from typing import Any

from toolcrib.importers.coerce import as_dict, as_list, as_string, dicts_in
from toolcrib.importers.drafts import Draft
from toolcrib.importers.messages import left_out, unsupported_scheme
from toolcrib.importers.postman.variables import Variables
from toolcrib.importers.samples.values import VARIABLE, is_stand_in
from toolcrib.secrets.detect import is_credential


def read_auth(written: dict[str, Any], variables: Variables, draft: Draft) -> dict[str, Any] | None:
    kind = as_string(written.get("type"))
    # Version 2.1 lists the settings, and 2.0 has an object.
    listed = {as_string(each.get("key")): each.get("value") for each in dicts_in(as_list(written.get(kind))[:100])}
    settings = listed or as_dict(written.get(kind))

    def setting(name: str) -> str:
        return variables.fill(as_string(settings.get(name)))

    secrets = [setting(name) for name in list(settings)[:100] if name != "key" and is_credential(name)]
    draft.secrets += [secret for secret in secrets if not is_stand_in(secret)]
    match kind:
        case "":
            return None
        case "noauth":
            draft.credential = "none"
            return None
        case "bearer":
            return {"type": "bearer", "key": setting("token")}
        case "basic":
            return {"type": "basic", "username": setting("username"), "password": setting("password")}
        case "apikey":
            place = "query" if setting("in") == "query" else "header"
            return {"type": "api_key", "in": place, "name": setting("key") or "X-API-Key", "key": setting("value")}
        case "oauth2" if setting("grant_type") == "client_credentials" and not is_stand_in(setting("accessTokenUrl")):
            auth = {"type": "oauth2", "token_url": setting("accessTokenUrl")}
            auth |= {"scope": setting("scope")} if setting("scope") else {}
            auth |= _token_parameters(settings, variables, draft)
            return auth | {"client_id": setting("clientId"), "client_secret": setting("clientSecret")}
        case "oauth2":
            return {"type": "bearer", "key": setting("accessToken")}
        case _:
            draft.credential = "needed"
            draft.warn(unsupported_scheme(kind))
            return None


def _token_parameters(settings: dict[str, Any], variables: Variables, draft: Draft) -> dict[str, str]:
    """The audience, which newer versions list among the token request's parameters. Any other is reported."""
    pairs = []
    for name in ("audience", "resource"):
        # Some versions keep several values, each under an id.
        values = as_dict(settings.get(name)).values() if isinstance(settings.get(name), dict) else [settings.get(name)]
        pairs += [(name, value) for value in values]
    listed = dicts_in(settings.get("tokenRequestParams"))
    pairs += [(as_string(each.get("key")), each.get("value")) for each in listed if each.get("enabled") is not False]
    found: dict[str, str] = {}
    for name, written in pairs:
        value = variables.fill(as_string(written))
        if name == "audience" and value and not VARIABLE.search(value) and found.get(name, value) == value:
            found[name] = value
        elif value:
            draft.warn(left_out(name))
    return found
