"""What a command checks before it uses the database, so that it can say what is wrong."""

import psycopg
from django.core.management import CommandError
from django.db import connection

from casework.town.law import current_law
from casework.town.models import Town
from casework.town.seed import is_migrated, other_municipality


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
    require_same_municipality()


def require_same_municipality() -> None:
    """Under another's profile, letters would bear its name and deadlines its periods."""
    if (owner := other_municipality()) is None:
        return
    advice = (
        "Run `stormwater-portal demo --reset` to replace this demo."
        if Town.get().is_demo
        else "Name the right profile, or an empty STORMWATER_DATA_DIR. If the name has changed, "
        f'put former_names = ["{owner}"] under [town] in the profile.'
    )
    raise CommandError(
        f"STORMWATER_PROFILE is for the {current_law().town.name}, but this database holds the "
        f"records of the {owner}. {advice}"
    )
