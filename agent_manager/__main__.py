"""Migrate, then serve. `toolcrib serve` and `toolcrib manager` both run this."""

from agent_manager.app import create_app
from agent_manager.context import Manager
from agent_manager.http.worker import Worker
from agent_manager.settings import Settings
from servicekit.logs import start_logging
from servicekit.server import serve, start_errors_explained

with start_errors_explained("The Agent Manager"):
    start_logging("manager")
    manager = Manager(Settings.from_environment())
site = manager.settings.site
serve("manager", create_app(manager), site, site.manager_port, worker_class=Worker)
