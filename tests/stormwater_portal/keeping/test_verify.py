import hashlib
from contextlib import contextmanager
from datetime import date
from decimal import Decimal

import pytest
from django.db import transaction
from django.db.models import F

from casework.acts import acting_on
from casework.costs.actions import Cost, account_for
from casework.costs.models import CostItem
from casework.documents.models import Upload
from casework.history import triggers
from casework.history.models import ChainEnd, HistoryEntry, LetterHash
from casework.notices import pdf
from enforcement.forfeitures import accrual
from enforcement.forfeitures.actions import set_rate
from tests.enforcement.violations.steps import cited
from tests.stormwater_portal.keeping.steps import refusal, run

pytestmark = pytest.mark.both_databases

CLEAN = "Found nothing altered"


@pytest.fixture
def unguarded(db):
    """As someone with the database's own password would leave it."""
    triggers.remove()


@contextmanager
def found(case, words, *options):
    """What the block does is reported, on that case alone, and is then undone."""
    with transaction.atomic():
        yield
        faults = refusal("verify", *options).splitlines()[1:]
        assert {fault.split(":")[0] for fault in faults} == {case.number}
        assert words in " ".join(faults)
        transaction.set_rollback(True)


def erase(rows):
    """Without Django's own protection of what points to them."""
    assert rows._raw_delete(rows.db)


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def test_a_changed_or_removed_history_entry_names_its_case(unguarded, under_review, director):
    case, last = under_review, under_review.history.count()
    cited(director)
    first = case.history.filter(position=1)
    assert CLEAN in run("verify")
    changes = {
        "summary": "Nothing happened.",
        "code": "other",
        "legal_date": date(2027, 2, 1),
        "recorded_at": "2027-02-01T00:00Z",
        "staff_only": True,
        "actor_name": "Somebody Else",
        "actor": None,
    }
    for column, value in changes.items():
        with found(case, f"History entry 1 was altered: {column}."):
            first.update(**{column: value})
    reworded = first.get().canonical.replace("2027-03-01", "2027-02-01")
    with found(case, "entry 1 was altered: its text does not fit its hash"):
        first.update(canonical=reworded)
    with found(case, "entry 2 does not follow from the one before it"):
        first.update(canonical=reworded, sha256=sha256(reworded.encode()))
    for position in (1, 2, last):
        with found(case, f"History entry {position} was removed."):
            erase(case.history.filter(position=position))
    with found(case, f"altered at or after entry {last}"):
        erase(case.history.filter(position=last))
        with acting_on(case) as act:
            act.record("note", "A later act does not cover it up.")
    with found(case, "It has no history."):
        erase(case.history.all())
        erase(ChainEnd.objects.filter(case=case))


def test_a_changed_or_removed_sum_names_its_case(unguarded, under_review, director, on):
    violation = cited(director)
    set_rate(violation, director, daily=Decimal(500), reason="A first offense.")
    with acting_on(violation, director) as act:
        costs = [Cost("labor", "Two hours", Decimal(90))]
        account_for(act, "§ 1", description="Swept", finished_on=act.today, costs=costs)
    on("2027-03-03")
    set_rate(violation, director, daily=Decimal(600), reason="They are trying.")
    on("2027-03-05")
    accrual.accrue(violation)
    on("2027-03-09")
    assert CLEAN in run("verify")  # The days since the last sweep are not yet due.

    payment = under_review.ledger.filter(kind="payment")
    changes = {
        "amount_cents": F("amount_cents") + 1,
        "date": date(2027, 2, 1),
        "purpose": "review_cost",
        "account": "cost",
        "kind": "credit",
        "memo": "Waived",
        "reference": "1001",
    }
    for column, value in changes.items():
        with found(under_review, "A ledger entry was altered"):
            payment.update(**{column: value})
    with found(under_review, "the ledger has no “Payment of"):
        erase(payment)
    with found(under_review, "altered or added"):
        under_review.ledger.create(**payment.values().get() | {"id": None})

    day = violation.ledger.filter(date=date(2027, 3, 5))
    with found(violation, "for Mar 5, 2027 was altered: it should be $600.00"):
        erase(day)
    with found(violation, "for Mar 5, 2027 was altered: it should be $600.00"):
        day.update(amount_cents=100)
    with found(violation, "for Feb 5, 2027 was altered: it should be nothing"):
        day.update(date=date(2027, 2, 5))
    with found(violation, "or what it undoes was"):
        violation.ledger.filter(kind="reversal").update(amount_cents=-1)
    with found(violation, "the accounting has no “Labor: Two hours, $90.00.”"):
        CostItem.objects.update(amount_cents=1)


def test_a_changed_or_missing_file_or_letter_names_its_case(
    unguarded, under_review, store, monkeypatch
):
    monkeypatch.setattr(pdf, "render", lambda *words: b"%PDF- the letter")
    case, letter = under_review, under_review.notices.last()
    pdf.of(letter)
    upload = case.documents.first().upload
    for path in (store / upload.file.name, store / letter.pdf.name):
        content = path.read_bytes()
        with found(case, f"{path.name}) was altered."):
            path.write_bytes(content[:-1] + b"?")
        with found(case, f"{path.name}) is missing."):
            path.unlink()
        path.write_bytes(content)
    assert CLEAN in run("verify")

    letters = case.notices.filter(pk=letter.pk)
    with found(case, f"The letter “{letter}” was altered"):
        letters.update(html="<p>Approved.</p>")
    with found(case, f"The letter {letter.uuid} was removed."):
        erase(letters)
    with found(case, "which the history names, was replaced."):
        (store / upload.file.name).write_bytes(b"another plan")
        Upload.objects.filter(pk=upload.pk).update(sha256=sha256(b"another plan"))


def test_an_earlier_backup_finds_what_was_changed_along_with_its_hashes(
    unguarded, under_review, director, tmp_path
):
    case, against = under_review, ("--against", tmp_path / "earlier.zip")
    with acting_on(case, director) as act:
        act.record("note", "Awkward.")
    run("backup", against[1])
    cited(director)
    assert CLEAN in run("verify", *against)

    with found(case, f"History entry {case.history.count()} is gone.", *against):
        erase(HistoryEntry.objects.filter(code="note"))
        ChainEnd.at(case.history.last()).save()
        assert CLEAN in run("verify")
    with found(case, "has changed since the backup: html.", *against):
        case.notices.update(html="Approved.")
        LetterHash.objects.filter(case=case).update(html_sha256=sha256(b"Approved."))
        assert CLEAN in run("verify")
    with found(case, "of Mar 1, 2027 has changed since the backup: recorded by.", *against):
        case.ledger.update(recorded_by=director)
    with found(case, "The file “plan.pdf” was renamed.", *against):
        Upload.objects.filter(name="plan.pdf").update(name="draft.pdf")


def test_a_backup_that_could_not_be_restored_replaces_no_earlier_one(
    unguarded, under_review, tmp_path
):
    run("backup", path := tmp_path / "portal.zip")
    whole = path.read_bytes()
    with transaction.atomic():
        erase(under_review.notices.all())
        said = refusal("backup", path)
        transaction.set_rollback(True)
    assert "portal-incomplete.zip cannot be restored" in said
    assert "notices_delivery.notice_id" in said
    assert path.read_bytes() == whole
