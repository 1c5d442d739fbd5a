"""Fills a new database with what every page counts on."""

from dataclasses import asdict
from typing import Any

from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from casework.cases.models import Case
from casework.people.models import Role, User
from casework.town.law import current_law, law_as_kept
from casework.town.models import FeeSchedule, OfficeDays, Town
from standards.profile import Profile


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
    law, town = current_law(), Town.objects.first()
    if town and not town.municipality:
        town.municipality = _as_last_filed() or law.town.name
        town.storm_years = law.rainfall.years
        town.save()
    if town and _is_for(town, law):
        _follow(town, law)
    elif not (town and (User.objects.exists() or Case.objects.exists())):
        _fill(law)  # Nobody has used it yet, so nothing but an earlier seed is lost.


def other_municipality() -> str | None:
    """Whose records these are, if they are not those of the profile in use."""
    town = Town.get()
    return None if _is_for(town, current_law()) else town.municipality


def _is_for(town: Town, law: Profile) -> bool:
    return town.municipality in (law.town.name, *law.town.former_names)


def _as_last_filed() -> str | None:
    """For a database from before the municipality was recorded."""
    sources = Case.objects.exclude(profile=None).values_list("profile__source", flat=True)
    source = sources.order_by("pk").last()
    return law_as_kept(source).town.name if source else None


def _follow(town: Town, law: Profile) -> None:
    """Depths that were set for one list of storms must not be read as another's."""
    if town.storm_years != law.rainfall.years:
        town.rainfall, town.storm_years = None, law.rainfall.years
    town.municipality = law.town.name
    town.save(update_fields=["municipality", "rainfall", "storm_years"])


def _fill(law: Profile) -> None:
    for model in (Town, OfficeDays, FeeSchedule):
        model._default_manager.all().delete()
    Town.objects.create(
        pk=1,
        municipality=law.town.name,
        department=law.town.department,
        appeal_count=law.appeals.period.count,
        appeal_unit=law.appeals.period.unit,
        storm_years=law.rainfall.years,
    )
    (rules,) = law.calendar.seed().rules
    OfficeDays.objects.create(
        weekdays=sorted(rules.weekdays), holidays=[asdict(holiday) for holiday in rules.holidays]
    )
    schedule = FeeSchedule.objects.create(effective_on=law.town.adopted_on)
    for activity, row in law.activities.items():
        if row.fee:
            schedule.add_rate(activity, row.fee)
