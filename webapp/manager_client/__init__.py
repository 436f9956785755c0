"""The only code that talks to the Agent Manager."""

from flask import current_app

from webapp.manager_client.bundled import Events, ManagerClient
from webapp.manager_client.errors import ManagerError, refused
from webapp.manager_client.transport import TIMEOUT_SECONDS, Transport

__all__ = ["TIMEOUT_SECONDS", "Events", "ManagerClient", "ManagerError", "Transport", "manager", "refused"]


def manager() -> ManagerClient:
    """For requests that change nothing. A change gets its client from `consistency.service.changing`."""
    client: ManagerClient = current_app.extensions["manager"]
    return client
