import uuid
from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from servicekit.database import UtcDateTime
from webapp.extensions import Base, Record


class Tenant(Record):
    """A label for a group of users. They share nothing through it."""

    __tablename__ = "tenants"

    name: Mapped[str] = mapped_column(String(100), unique=True)


class User(Record):
    __tablename__ = "users"

    email: Mapped[str] = mapped_column(String(254), unique=True)
    password_hash: Mapped[str] = mapped_column(String(255))
    tenant_id: Mapped[uuid.UUID] = mapped_column(ForeignKey("tenants.id"))
    is_admin: Mapped[bool] = mapped_column(default=False)
    is_active: Mapped[bool] = mapped_column(default=True)
    # Every token carries this number, so raising it ends them all.
    token_generation: Mapped[int] = mapped_column(default=1)
    quota_millicores: Mapped[int] = mapped_column(BigInteger, default=4000)
    quota_bytes: Mapped[int] = mapped_column(BigInteger, default=8 * 2**30)

    tenant: Mapped[Tenant] = relationship()


class SignOut(Base):
    """A session that has ended, kept for as long as a copy of its cookie could be used."""

    __tablename__ = "sign_outs"

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True, default=uuid.uuid4)
    session_id: Mapped[str] = mapped_column(String(32), index=True)
    at: Mapped[datetime] = mapped_column(UtcDateTime, index=True)


class LoginAttempt(Base):
    """A failed login. The email is hashed, since people type passwords there."""

    __tablename__ = "login_attempts"

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True, default=uuid.uuid4)
    account: Mapped[str] = mapped_column(String(64), index=True)
    address: Mapped[str] = mapped_column(String(64), index=True)
    at: Mapped[datetime] = mapped_column(UtcDateTime, index=True)
