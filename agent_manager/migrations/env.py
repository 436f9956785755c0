from alembic import context

from agent_manager.db.tables import metadata
from agent_manager.settings import Settings
from servicekit.migrations import run_migrations

url = context.config.attributes.get("url") or Settings.from_environment().database_url
run_migrations(url, metadata, "manager_alembic_version")
