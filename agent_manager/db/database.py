"""Running database work off the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from typing import Any, Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Table, create_engine
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError

from servicekit.database import engine_options
from toolcrib.errors import Refusal
from toolcrib.messages import Text

P = ParamSpec("P")
T = TypeVar("T")

_TRIES = 20
# A value is taken, or a row that is referred to is gone: PostgreSQL's codes, then SQLite's.
_RACE_CODES = {"23505", "23503", *(f"SQLITE_CONSTRAINT_{kind}" for kind in ("UNIQUE", "PRIMARYKEY", "FOREIGNKEY"))}


class LostRace(Exception):
    """Another transaction changed what this one had read. `Database.run` starts it again."""


@contextmanager
def may_lose_race() -> Iterator[None]:
    """For a write that relies on an earlier check, which will see the winner when the transaction starts again."""
    try:
        yield
    except IntegrityError as error:
        code = getattr(error.orig, "pgcode", None) or getattr(error.orig, "sqlite_errorname", None)
        if code in _RACE_CODES:
            raise LostRace from error
        raise


def alembic_config(url: URL) -> Config:
    config = Config(attributes={"url": url})
    config.set_main_option("script_location", "agent_manager:migrations")
    return config


class Database:
    def __init__(self, url: URL) -> None:
        command.upgrade(alembic_config(url), "head")
        options = engine_options(url)
        self.engine = create_engine(url, **options)
        self._threads = ThreadPoolExecutor(options["pool_size"], "database")

    async def run(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `work` in a transaction, and again if it raises LostRace."""
        return await self.run_in(self._threads, work, *args, **kwargs)

    async def run_in(
        self, threads: Executor, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def transact() -> T:
            for _ in range(_TRIES):
                with suppress(LostRace), self.engine.begin() as connection:
                    return work(connection, *args, **kwargs)
            raise Refusal("conflict", Text("Another change is in progress. Try again."))

        return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, transact)


class Upsert:
    """Inserts a row. If its primary key exists and `where` holds, applies `changes`, or else the new values."""

    def __init__(self, table: Table, changes: dict[str, Any] | None = None, where: Any = None) -> None:
        self._statements = {}
        for name, dialect in [("sqlite", sqlite), ("postgresql", postgresql)]:
            insert = dialect.insert(table)
            new = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
            statement = insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes or new, where=where)
            self._statements[name] = statement.execution_options(preserve_rowcount=True)

    def __call__(self, connection: Connection, row: dict[str, Any]) -> bool:
        """False if no row was inserted or changed."""
        return connection.execute(self._statements[connection.dialect.name], row).rowcount == 1
