"""History and money are only added to, and states change only through acts."""

import hashlib
import json

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django_fsm import ConcurrentTransition

from casework.history.models import HistoryEntry
from casework.ledger.models import LedgerEntry
from permits.applications.actions import deciding

FLOORS = ["casework", "permits", "enforcement", "idde", "stormwater_portal"]


@pytest.mark.parametrize("model", [HistoryEntry, LedgerEntry])
@pytest.mark.parametrize("sql", ["UPDATE {} SET case_id = case_id", "DELETE FROM {}", "wipe"])
def test_the_database_refuses_to_change_history_or_money(model, sql, under_review):
    if sql == "wipe":
        on_sqlite = connection.vendor == "sqlite"
        sql = "REPLACE INTO {0} SELECT * FROM {0}" if on_sqlite else "TRUNCATE {} CASCADE"
    connection.check_constraints()  # PostgreSQL will not truncate while these are pending.
    refused = pytest.raises(IntegrityError, match="only added to")
    with refused, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql.format(model._meta.db_table))


def test_each_history_entry_is_chained_to_the_one_before(under_review, director):
    deciding.approve(under_review, director)
    previous, codes = None, []
    for entry in under_review.history.all():
        said = json.loads(entry.canonical)
        assert (said["previous"], said["summary"]) == (previous, entry.summary)
        previous = hashlib.sha256(entry.canonical.encode()).hexdigest()
        assert entry.sha256 == previous
        codes.append(said["code"])
    assert codes == [
        "application.filed",
        "submittal.received",
        "ledger.charge",
        "ledger.payment",
        "review.started",
        "application.approved",
    ]


def test_a_stale_copy_cannot_overwrite_a_decision(under_review, director):
    stale = under_review.reread()
    deciding.approve(under_review, director)
    with pytest.raises(ConcurrentTransition), transaction.atomic():
        stale.save()


def test_foreign_keys_point_only_down():
    def floor(model):
        package = model.__module__.partition(".")[0]
        return FLOORS.index(package) if package in FLOORS else -1

    keys = [
        field
        for model in apps.get_models()
        for field in model._meta.get_fields()
        if field.is_relation and field.concrete and floor(model) >= 0
    ]
    assert any(floor(key.related_model) < floor(key.model) for key in keys)
    assert [str(key) for key in keys if floor(key.related_model) > floor(key.model)] == []
