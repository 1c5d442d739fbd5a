"""Django's PostgreSQL backend, with a pool that gets over a restart of the server at once."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    """A restart kills every pooled connection. With `CONN_HEALTH_CHECKS` the pool finds them one
    at a time and sleeps longer after each, so a page times out on a database that is well.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:  # type: ignore[attr-defined]
            try:
                pool.check_connection(connection)
            except psycopg.Error:
                pool.putconn(connection)
                pool.check()
                return super().get_new_connection(conn_params)
        return connection
