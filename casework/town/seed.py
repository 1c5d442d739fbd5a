"""Fills a new database with what every page counts on."""

from dataclasses import asdict
from typing import Any

from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from casework.people.models import Role
from casework.town.law import current_law
from casework.town.models import FeeSchedule, OfficeDays, Town
from standards.money import to_cents


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def after_migrate(**kwargs: Any) -> None:
    if is_migrated():
        call_command("createcachetable", verbosity=0)
        seed()


@transaction.atomic
def seed() -> None:
    for role in set(Role) - {Role.APPLICANT}:
        Group.objects.get_or_create(name=role)
    if Town.objects.exists():
        return

    law = current_law()
    Town.objects.create(
        pk=1,
        department=law.town.department,
        appeal_count=law.appeals.period.count,
        appeal_unit=law.appeals.period.unit,
    )
    (rules,) = law.calendar.seed().rules
    OfficeDays.objects.create(
        weekdays=sorted(rules.weekdays), holidays=[asdict(holiday) for holiday in rules.holidays]
    )
    schedule = FeeSchedule.objects.create(effective_on=law.town.adopted_on)
    for activity, row in law.activities.items():
        if row.fee:
            schedule.rates.create(
                activity=activity,
                base_cents=to_cents(row.fee.base),
                per_disturbed_acre_cents=to_cents(row.fee.per_disturbed_acre),
                per_impervious_sf=row.fee.per_impervious_sf,
            )
