"""The `toolcrib` command. It imports little, since `serve` stays in memory beside the services."""

import os
from collections.abc import Callable
from typing import Any

import click

from servicekit.settings import Site, StartError
from webapp import launcher


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*super().list_commands(ctx), "users"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name != "users":
            return super().get_command(ctx, cmd_name)
        from webapp.accounts.commands import users

        return users


def _flag(name: str, metavar: str, text: str, **options: Any) -> Callable[[Any], Any]:
    """A flag that sets its environment variable, which is what the services read."""
    variable = "TOOLCRIB_" + name.upper().replace("-", "_")

    def export(_context: click.Context, _option: click.Parameter, value: Any) -> None:
        if value:
            os.environ[variable] = ",".join(value) if isinstance(value, tuple) else str(value)

    return click.option(
        f"--{name}", metavar=metavar, help=f"{text}  [{variable}]", callback=export, expose_value=False, **options
    )


_PORT = click.IntRange(1, 65535)
_DATA_DIR = _flag("data-dir", "DIR", "Where databases and keys are kept. Default: ./data.")
_FLAGS = [
    _flag("host", "ADDRESS", "Where to listen. Default: 127.0.0.1."),
    _flag("port", "PORT", "The web app's port. Default: 8000.", type=_PORT),
    _flag("manager-port", "PORT", "The Agent Manager's port. Default: 8001.", type=_PORT),
    _DATA_DIR,
    _flag("workers", "N", "Worker processes for each service. Default: 2.", type=click.IntRange(1, 256)),
    _flag("allow-host", "HOST[:PORT]|CIDR", "Let tools call this non-public host. Repeatable.", multiple=True),
    _flag("ca-file", "FILE", "More CA certificates (PEM) for tools to trust."),
    _flag("proxy", "URL", "An outbound HTTP proxy for tools."),
]


def _with_flags(command: Callable[[], None]) -> Callable[[], None]:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


@click.group(cls=_Commands)
@click.version_option(package_name="toolcrib")
def main() -> None:
    """Turn any HTTP API into a tool for LLM agents."""


@main.command()
@_with_flags
def serve() -> None:
    """Migrate, then run the web app and the Agent Manager."""
    try:
        launcher.serve(Site.from_environment())
    except StartError as error:
        raise click.ClickException(str(error)) from None


@main.command()
@_with_flags
def manager() -> None:
    """Run the Agent Manager alone, beside `gunicorn wsgi:app`."""
    launcher.become("agent_manager")


@main.command()
@_DATA_DIR
def rotate_key() -> None:
    """Encrypt the stored secrets again, under a new key.

    A key file gets a new first line. With TOOLCRIB_ENCRYPTION_KEY, set it to NEW,OLD beforehand.
    """
    launcher.become("agent_manager.db.key_rotation")
