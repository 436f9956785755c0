"""The runner that the settings ask for."""

from agent_manager.access.shared_memory import ChangeMarker
from agent_manager.db.database import Database
from agent_manager.db.vault import Vault
from agent_manager.runners.interface import Runner
from agent_manager.runners.local.runner import LocalRunner
from agent_manager.settings import Settings


def select_runner(settings: Settings, database: Database, vault: Vault, change_marker: ChangeMarker) -> Runner:
    if settings.kubernetes is None:
        return LocalRunner(settings, database, vault, change_marker)
    # Imported here, so that an installation without a cluster spends no time or memory on its client.
    from agent_manager.runners.kubernetes.runner import KubernetesRunner

    return KubernetesRunner(settings.kubernetes, database, vault, change_marker)
