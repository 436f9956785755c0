"""Who is signed in to the pages."""

import secrets
from datetime import timedelta

from flask import g, request, session
from sqlalchemy import bindparam, delete, select
from werkzeug import Response

from servicekit.database import now
from toolcrib.errors import Refusal
from toolcrib.messages import Text
from webapp.accounts.models import SignOut, User
from webapp.accounts.service import user_with_token
from webapp.extensions import db, release_before_body
from webapp.pages import go_to

LIFETIME = timedelta(days=7)
_SIGNED_OUT = select(SignOut.id).where(SignOut.session_id == bindparam("id"))


def sign_in(user: User) -> None:
    session.clear()
    # The cookie's own age starts again whenever it is written, so the end is kept inside it.
    session.update(user=str(user.id), generation=user.token_generation, id=secrets.token_hex(16), ends=now() + LIFETIME)
    session.permanent = True


def sign_out() -> None:
    if signed_in_user():
        db.session.execute(delete(SignOut).where(SignOut.at < now() - LIFETIME))
        db.session.add(SignOut(session_id=session["id"], at=now()))
        db.session.commit()
    session.clear()


def signed_in_user() -> User | None:
    if "id" not in session or session["ends"] < now() or db.session.scalar(_SIGNED_OUT, {"id": session["id"]}):
        return None
    return user_with_token(session["user"], session["generation"])


def require_sign_in() -> Response | None:
    g.user = signed_in_user()
    release_before_body()
    if g.user is None:
        return go_to("accounts.login", next=request.full_path.rstrip("?") if request.method == "GET" else None)
    return None


def require_admin() -> None:
    if not g.user.is_admin:
        raise Refusal("forbidden", Text("Only an admin can do that."))
