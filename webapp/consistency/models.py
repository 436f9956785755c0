import uuid
from datetime import datetime

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from servicekit.database import UtcDateTime
from webapp.extensions import Base


class Change(Base):
    __tablename__ = "open_changes"

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True)
    owner_id: Mapped[uuid.UUID] = mapped_column(ForeignKey("users.id"), index=True)
    kind: Mapped[str] = mapped_column(String(20))
    subject_id: Mapped[uuid.UUID]
    # While an exclusive change is open, its owner can start no other.
    exclusive: Mapped[bool]
    # Goes up when someone takes the change over. The Agent Manager then refuses the earlier attempts.
    attempt: Mapped[int]
    expires_at: Mapped[datetime] = mapped_column(UtcDateTime)
