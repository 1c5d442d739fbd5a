"""What a command checks before it uses the database, so that it can say what is wrong."""

import psycopg
from django.core.management import CommandError
from django.db import connection

from casework.town.seed import is_migrated


def require_reachable() -> None:
    """Connect without the pool, which would wait and then report only that it had waited."""
    if connection.vendor != "postgresql":
        return
    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        cause = " ".join(str(error).split())
        raise CommandError(f"DATABASE_URL: cannot use the database: {cause}") from error


def require_migrated() -> None:
    require_reachable()
    if not is_migrated():
        name = connection.settings_dict["NAME"]
        raise CommandError(
            f"The database {name} is new or out of date. Run `stormwater-portal migrate`, "
            "or check that STORMWATER_DATA_DIR and DATABASE_URL name the right one."
        )
