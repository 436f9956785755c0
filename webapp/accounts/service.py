"""Adding users, changing them and checking their passwords."""

import re
import secrets
import threading
import unicodedata
import uuid
from functools import cache

from pydantic import Field, field_validator
from sqlalchemy import bindparam, select, update
from sqlalchemy.exc import IntegrityError
from werkzeug.security import check_password_hash, generate_password_hash

from servicekit.database import now
from servicekit.quantities import Cpu, Memory, parse_cpu, parse_memory
from toolcrib.errors import Problem, Refusal, invalid
from toolcrib.messages import Text
from toolcrib.validation import Input, Trimmed, Unacceptable, Verbatim
from webapp.accounts import throttle
from webapp.accounts.models import Tenant, User
from webapp.consistency.service import repair_soon, repairs
from webapp.extensions import db, parse_id
from webapp.manager_client import ManagerClient

DEFAULT_TENANT = "default"
MIN_PASSWORD_LENGTH = 8

# scrypt takes 32 MiB each time, so a burst of logins queues here instead of filling the memory.
# The throttle is consulted inside the queue, so parallel guesses cannot run far past it.
_hashing = threading.BoundedSemaphore(2)
_BY_ID = select(User).where(User.id == bindparam("id"))


class Login(Input):
    email: Trimmed = Field(max_length=254)
    password: Verbatim = Field(max_length=1024)


class NewPassword(Input):
    password: Verbatim = Field(min_length=MIN_PASSWORD_LENGTH, max_length=1024)


class NewUser(NewPassword):
    email: Trimmed = Field(max_length=254)
    tenant: Trimmed = Field(DEFAULT_TENANT, min_length=1, max_length=100)
    is_admin: bool = False

    @field_validator("email")
    @classmethod
    def _address(cls, email: str) -> str:
        if not re.fullmatch(r"[^@\s]+@[^@\s]+", email) or not email.isprintable():
            raise Unacceptable(Text("Must be an email address."))
        return email.lower()


class Quota(Input):
    cpu: Cpu | None = None
    memory: Memory | None = None


def add_user(new: NewUser, only_if_first: bool = False) -> User:
    password_hash = _hash(new.password)
    # Adding users takes turns on the default tenant's row, which the first migration made.
    db.session.execute(update(Tenant).where(Tenant.name == DEFAULT_TENANT).values(name=DEFAULT_TENANT))
    if only_if_first and has_users():
        raise Refusal("not_found", Text("This link has been used, or is not the one that the server printed."))
    tenant = db.session.scalar(select(Tenant).where(Tenant.name == new.tenant)) or Tenant(name=new.tenant)
    user = User(email=new.email, password_hash=password_hash, tenant=tenant, is_admin=new.is_admin)
    db.session.add(user)
    try:
        db.session.commit()
    except IntegrityError:
        db.session.rollback()
        message = Text("A user with this email already exists.")
        raise Refusal("email_exists", message, [Problem("email", message)]) from None
    return user


def has_users() -> bool:
    return db.session.scalar(select(User.id).limit(1)) is not None


def all_users() -> list[User]:
    return list(db.session.scalars(select(User).order_by(User.email)))


def find_user(email: str) -> User:
    user = _by_email(email)
    if user is None:
        raise Refusal("user_not_found", Text("There is no such user."))
    return user


def get_user(user_id: str) -> User:
    user = db.session.get(User, parse_id(user_id))
    if user is None:
        raise Refusal("user_not_found", Text("There is no such user."))
    return user


def user_with_token(user_id: str, generation: int) -> User | None:
    """The user whom a token or a session names, unless it has been ended since."""
    user = db.session.scalar(_BY_ID, {"id": parse_id(user_id)})
    return user if user and user.is_active and user.token_generation == generation else None


def authenticate(login: Login, address: str) -> User:
    """Says the same, in the same time, for a wrong password, an unknown email and a disabled user."""
    decoy = _decoy_hash()
    with _hashing, throttle.attempt(login.email.lower(), address):
        user = _by_email(login.email)
        matches = check_password_hash(user.password_hash if user else decoy, _normal(login.password))
        if not (user and matches and user.is_active):
            raise Refusal("unauthorized", Text("The email or the password is wrong."))
    return user


def set_password(user: User, new: NewPassword) -> None:
    user.password_hash = _hash(new.password)
    _end_tokens(user)
    throttle.forgive(user.email)
    db.session.commit()


def change_password(user: User, current: str, new: NewPassword, address: str) -> None:
    try:
        authenticate(Login.read({"email": user.email, "password": current}), address)
    except Refusal as refusal:
        if refusal.code == "rate_limited":
            raise
        raise invalid("invalid_arguments", "current", Text("This is not your password.")) from None
    set_password(user, new)


def set_active(user: User, active: bool, by: User | None = None) -> None:
    if user is by and not active:
        raise Refusal("forbidden", Text("You cannot disable yourself."))
    user.is_active = active
    if not active:
        _end_tokens(user)
    repair_soon(user.id, "user", user.id)
    db.session.commit()


def set_quota(user: User, quota: Quota) -> None:
    """Agents that already run keep running, even above a lowered quota."""
    user.quota_millicores = user.quota_millicores if quota.cpu is None else parse_cpu(quota.cpu)
    user.quota_bytes = user.quota_bytes if quota.memory is None else parse_memory(quota.memory)
    user.updated_at = now()
    db.session.commit()


@repairs("user")
def _tell_manager(manager: ManagerClient, user_id: uuid.UUID) -> None:
    told = None
    # Until it has not changed meanwhile, or a slow "disabled" could land after a quick "enabled".
    while (active := db.session.scalar(select(User.is_active).where(User.id == user_id))) != told:
        manager.set_user_disabled(user_id, not active)
        told = active


def _by_email(email: str) -> User | None:
    # Other text is often a password, which a database's statement log must not get.
    return db.session.scalar(select(User).where(User.email == email.strip().lower())) if "@" in email else None


def _end_tokens(user: User) -> None:
    user.token_generation += 1
    user.updated_at = now()


def _normal(password: str) -> str:
    """Keyboards differ in how they compose the same accented letter."""
    return unicodedata.normalize("NFC", password)


def _hash(password: str) -> str:
    with _hashing:
        return generate_password_hash(_normal(password))


@cache
def _decoy_hash() -> str:
    return _hash(secrets.token_hex())
