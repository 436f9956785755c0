"""The database session and the base of every model."""

import uuid
from datetime import datetime

from flask import request
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from servicekit.database import UtcDateTime, new_metadata, now
from toolcrib.errors import Refusal
from toolcrib.messages import Text


class EditConflict(Refusal):
    def __init__(self, revision: str) -> None:
        message = Text(
            "Someone changed this while you were editing. Nothing was saved. Save again to overwrite their change."
        )
        super().__init__("conflict", message)
        self.revision = revision


class Base(DeclarativeBase):
    metadata = new_metadata()


class Record(Base):
    __abstract__ = True

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True, default=uuid.uuid4, sort_order=-1)
    created_at: Mapped[datetime] = mapped_column(UtcDateTime, default=now)
    updated_at: Mapped[datetime] = mapped_column(UtcDateTime, default=now)

    @property
    def revision(self) -> str:
        """What an edit form says that it was based on."""
        return self.updated_at.isoformat()

    def check_unchanged_since(self, revision: str | None) -> None:
        if revision not in (None, self.revision):
            raise EditConflict(self.revision)


# Loaded rows stay usable after a commit, so a request can give its connection back before it waits.
db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})


def release_connection() -> None:
    """Give the connection back to the pool before a wait. Only for a transaction that has written nothing."""
    if db.session.new or db.session.dirty or db.session.deleted:
        raise RuntimeError("Commit or roll back before waiting.")
    # A rollback would expire the rows that have been loaded.
    db.session.commit()


def release_before_body() -> None:
    """A body is read at whatever speed the client likes. A database connection must not wait for that."""
    if request.method != "GET":
        release_connection()


def parse_id(text: str | uuid.UUID) -> uuid.UUID:
    """An id from outside. One that is malformed becomes the nil UUID, which no record has."""
    try:
        return uuid.UUID(str(text))
    except ValueError:
        return uuid.UUID(int=0)
