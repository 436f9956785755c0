"""Suspending keys, agents and users"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table, name in [("grants", "from_web_app"), ("grants", "suspended"), ("disabled_users", "suspended")]:
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    # Only the web app makes keys. Its agents are marked when it first compares the stores.
    op.execute("UPDATE grants SET from_web_app = TRUE WHERE id NOT IN (SELECT id FROM deployed_agents)")
