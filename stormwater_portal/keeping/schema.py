"""The tables as any set of this release's migrations leaves them, and moving between such sets."""

from functools import cache

from django.apps import apps
from django.db import connection
from django.db.migrations.exceptions import IrreversibleError
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from casework.history import triggers
from casework.refusals import Refused

# Each is an app's label and a migration's name.
Migrations = frozenset[tuple[str, str]]


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


def known() -> Migrations:
    return frozenset(_loader().graph.nodes)


def applied() -> Migrations:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def require_known(migrations: Migrations, whose: str) -> None:
    if unknown := migrations - known():
        raise Refused(
            f"{whose} is from a newer release: it has the migration {'.'.join(min(unknown))}, "
            "which this one lacks. Upgrade the portal first."
        )


@cache
def tables(migrations: Migrations) -> dict[str, type[Model]]:
    """By table name, with those of many-to-many fields."""
    registry = apps if migrations == known() else _loader().project_state(sorted(migrations)).apps
    models = registry.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def move_to(wanted: Migrations) -> None:
    """Only for a database with no records. `migrate` must follow, to put the triggers back."""
    present = applied()
    if present == wanted:
        return
    executor = MigrationExecutor(connection)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    in_order = {(step.app_label, step.name): step for step, _ in whole}
    too_many, too_few = present - wanted, wanted - present
    back = [(step, True) for key, step in reversed(in_order.items()) if key in too_many]
    forward = [(step, False) for key, step in in_order.items() if key in too_few]
    triggers.remove()
    try:
        for plan in filter(None, (back, forward)):
            MigrationExecutor(connection).migrate([], plan=plan)
    except IrreversibleError as error:
        raise Refused(
            "This database cannot be taken back to the archive's release. "
            "Restore into a new one, on which `migrate` has never run."
        ) from error
