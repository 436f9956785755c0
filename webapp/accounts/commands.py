"""`toolcrib users`. These work on the database directly, whether or not the server is running."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from servicekit.quantities import cores, gibibytes
from servicekit.server import start_errors_explained
from toolcrib.errors import Refusal
from webapp.accounts import service
from webapp.app import create_app, migrate
from webapp.consistency.service import all_repaired

users = click.Group("users", help="Add and manage users.")

_password_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from the first line of standard input."
)


def _command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    def register(action: Callable[..., None]) -> click.Command:
        @users.command(name)
        @click.option("--data-dir", envvar="TOOLCRIB_DATA_DIR", show_envvar=True, help="As for `toolcrib serve`.")
        @wraps(action)
        def run(data_dir: str | None, **arguments: Any) -> None:
            os.environ["TOOLCRIB_DATA_DIR"] = data_dir or ""
            with start_errors_explained("toolcrib"), create_app().app_context():
                migrate()
                try:
                    action(**arguments)
                except Refusal as refusal:
                    raise click.ClickException(
                        " ".join(problem.describe() for problem in refusal.details) or refusal.message
                    ) from None

        return run

    return register


def _password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True))


def _set_active(email: str, active: bool) -> None:
    user = service.find_user(email)
    service.set_active(user, active)
    click.echo(f"{'Enabled' if active else 'Disabled'} {user.email}.")
    if not all_repaired(user.id, seconds=3):
        click.echo("Their keys and agents will follow once both services are running.", err=True)


@_command("add")
@click.argument("email")
@click.option("--admin", is_flag=True, help="Make the user an admin.")
@click.option("--tenant", default=service.DEFAULT_TENANT, show_default=True, help="Created if it is new.")
@_password_option
def add(email: str, admin: bool, tenant: str, password_stdin: bool) -> None:
    """Add a user."""
    new = service.NewUser.read(
        {"email": email, "password": _password(password_stdin), "tenant": tenant, "is_admin": admin}
    )
    click.echo(f"Added {service.add_user(new).email}.")


@_command("list")
def list_users() -> None:
    """List the users."""
    for user in service.all_users():
        role, state = "admin" if user.is_admin else "user", "active" if user.is_active else "disabled"
        quota = f"{cores(user.quota_millicores):g} cores, {gibibytes(user.quota_bytes):g} GiB"
        click.echo("\t".join([user.email, user.tenant.name, role, state, quota]))


@_command("password")
@click.argument("email")
@_password_option
def password(email: str, password_stdin: bool) -> None:
    """Set a user's password, and end their tokens."""
    user = service.find_user(email)
    service.set_password(user, service.NewPassword.read({"password": _password(password_stdin)}))
    click.echo(f"Changed the password of {user.email}.")


@_command("disable")
@click.argument("email")
def disable(email: str) -> None:
    """Stop a user's tokens, keys and agents. Nothing is deleted."""
    _set_active(email, False)


@_command("enable")
@click.argument("email")
def enable(email: str) -> None:
    """Let a disabled user back in, with their keys and agents."""
    _set_active(email, True)


@_command("quota")
@click.argument("email")
@click.option("--cpu", metavar="QUANTITY", help="Such as 8 or 500m.")
@click.option("--memory", metavar="QUANTITY", help="Such as 16Gi.")
def quota(email: str, cpu: str | None, memory: str | None) -> None:
    """Set how much a user's agents may request in all."""
    user = service.find_user(email)
    service.set_quota(user, service.Quota.read({"cpu": cpu, "memory": memory}))
    click.echo(f"{user.email} has {cores(user.quota_millicores):g} cores and {gibibytes(user.quota_bytes):g} GiB.")
