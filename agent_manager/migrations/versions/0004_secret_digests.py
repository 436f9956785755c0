"""Digests that tell whether a secret differs between versions"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tools", sa.Column("sealed_digest_key", sa.Text(), nullable=True))
    op.add_column("tool_versions", sa.Column("secret_digests", sa.Text(), nullable=True))
