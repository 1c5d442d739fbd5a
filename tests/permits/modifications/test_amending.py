"""What a modification does to its permit, and what the permit does to it."""

from datetime import date
from decimal import Decimal

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from casework.cases import parties, succession
from casework.documents.actions import seal_document
from casework.parcels.models import Parcel
from casework.refusals import Refused
from casework.timers.sweep import settle_all
from permits.applications import drafting
from permits.applications.actions import corrections, deciding, filing
from permits.construction import hooks
from permits.construction.actions import closing, transfers
from permits.construction.models import Permit
from permits.modifications import amending, proposing, triage
from standards.guarantee import Guarantee
from standards.places import Place
from tests import builders
from tests.pages import text
from tests.permits.modifications import changes

PLACE = Place(Decimal("43.780000"), Decimal("-87.760000"))


def names(permit):
    return sorted(permit.planned.values_list("name", flat=True))


def locate(permit):
    permit.planned.update(latitude=PLACE.latitude, longitude=PLACE.longitude)


def accepted(permit, applicant, director, *edits):
    modification = changes.proposed(permit, applicant, *edits)
    triage.accept_as_minor(modification, director)
    permit.refresh_from_db()
    return modification


def deemed(permit, applicant, director, on, *edits):
    modification = changes.proposed(permit, applicant, *edits)
    triage.require_review(modification, director)
    on("2027-04-13")
    settle_all()
    return modification


def undo(modification, director):
    evidence = changes.correction(director, date(2027, 3, 2))
    corrections.correct_withdrawal(modification, director, **evidence)


def test_a_renamed_practice_keeps_its_place_and_staffs_own_entries_stay(
    permit, applicant, director
):
    locate(permit)
    permit.planned.update(maintenance_plan="As staff corrected it")
    permit.planned.create(name="Old ditch")
    accepted(permit, applicant, director, changes.add_pond_b, changes.to_pond(name="North pond"))
    assert names(permit) == ["North pond", "Old ditch", "Pond B"]
    pond = permit.planned.get(name="North pond")
    assert (pond.place, pond.maintenance_plan) == (PLACE, "As staff corrected it")
    summary = permit.history.get(code="permit.amended").summary
    assert summary.endswith("accepted as minor. Changed North pond. Added Pond B.")


def test_a_practice_that_staff_already_entered_is_not_doubled(permit, applicant, director):
    permit.planned.create(name="pond b", description="Staff's")
    accepted(permit, applicant, director, changes.add_pond_b)
    assert names(permit) == ["Pond A", "pond b"]


def test_a_practice_removed_and_typed_anew_keeps_its_place(permit, applicant, director):
    locate(permit)
    anew = {**changes.POND_B, "name": "Pond A"}
    accepted(permit, applicant, director, changes.remove_pond, lambda c: c.practices.create(**anew))
    assert [(p.description, p.place) for p in permit.planned.all()] == [("Along the drive", PLACE)]


def test_a_paper_plans_untyped_practices_still_need_their_agreement(permit, applicant, director):
    permit.approval.case.application.submittal.practices.all().delete()
    unbuilt = next(key for key, kind in permit.law.practices.items() if not kind.structural)
    added = changes.POND_B | {"kind": unbuilt}
    accepted(permit, applicant, director, lambda copy: copy.practices.create(**added))
    assert (permit.needs_agreement, names(permit)) == (True, ["Pond A", "Pond B"])


def test_the_land_follows_and_the_other_apps_are_told(permit, applicant, director, monkeypatch):
    told = []
    monkeypatch.setattr(hooks, "ON_PLAN_CHANGE", [lambda p, act: told.append(p.legal_description)])
    land = changes.to_answers(legal_description="Lot 2", parcel_numbers=["59024000002"])
    accepted(permit, applicant, director, land)
    assert (permit.legal_description, told) == ("Lot 2", ["Lot 2"])
    assert [str(parcel) for parcel in permit.parcels.all()] == ["59024000002"]
    assert "59024000002" in permit.search_text


def test_a_split_while_it_is_pending_is_not_undone(permit, applicant, director):
    land = changes.to_answers(parcel_numbers=["59024000001", "59024000009"])
    modification = changes.proposed(permit, applicant, land)
    old, lot = permit.parcels.get(), Parcel.objects.create(number="59024000002")
    old.successors.add(lot)
    Parcel.objects.filter(pk=old.pk).update(retired_on=date(2027, 3, 1))
    permit.parcels.set([lot])
    triage.accept_as_minor(modification, director)
    assert [str(parcel) for parcel in permit.parcels.all()] == ["59024000002", "59024000009"]


def test_an_approval_adds_its_terms_but_never_a_guarantee(on, applicant, clerk, director):
    permit = builders.permit(applicant, clerk, director, special_conditions=["Seed by fall."])
    modification = changes.proposed(permit, applicant)
    triage.require_review(modification, director)
    with pytest.raises(Refused, match="changed on the permit"):
        deciding.approve(modification, director, guarantee=Guarantee(Decimal(5), Decimal(0)))
    terms = {"special_conditions": ["Seed by fall.", "Line it."], "milestones": ["The liner"]}
    deciding.approve(modification, director, **terms)
    permit.refresh_from_db()
    assert permit.special_conditions == ["Seed by fall.", "Line it."]
    assert permit.milestones == ["The liner"]


def test_a_plan_needs_an_agreement_while_it_has_a_built_practice(permit, applicant, director):
    unbuilt = next(key for key, kind in permit.law.practices.items() if not kind.structural)
    accepted(permit, applicant, director, changes.to_pond(kind=unbuilt))
    assert not permit.needs_agreement
    accepted(permit, applicant, director, changes.add_pond_b)
    assert permit.needs_agreement


def test_two_pending_at_once_each_make_only_their_own_changes(permit, applicant, director, as_user):
    first = changes.proposed(permit, applicant, changes.to_pond(description="A whole acre"))
    second = changes.proposed(
        permit, applicant, changes.to_pond(maintenance_plan="Dredge"), changes.add_pond_b
    )
    triage.accept_as_minor(first, director)
    assert "these would prevail" in text(as_user(director).get(second.get_absolute_url()))
    triage.accept_as_minor(second, director)
    next_copy = changes.draft(permit, applicant).submittals.get()
    for practices in (permit.planned, next_copy.practices):
        said = practices.values_list("name", "description", "maintenance_plan")
        assert list(said) == [
            ("Pond A", "A whole acre", "Dredge"),
            ("Pond B", "Along the drive", "Mow"),
        ]


def test_a_voided_deemed_approval_is_taken_out_and_a_later_change_stands(
    permit, applicant, director, on
):
    locate(permit)
    swap = (changes.remove_pond, changes.add_pond_b, changes.to_answers(legal_description="Lot 2"))
    land = changes.to_answers(parcel_numbers=["59024000002"])
    modification = deemed(permit, applicant, director, on, *swap, land)
    assert names(permit) == ["Pond B"]
    accepted(permit, applicant, director, changes.to_answers(address="200 Sample Road"))
    undo(modification, director)
    permit.refresh_from_db()
    assert (permit.state, permit.address) == ("issued", "200 Sample Road")
    assert (names(permit), permit.planned.get().place) == (["Pond A"], PLACE)
    assert permit.legal_description.startswith("Lot 1")
    assert [str(parcel) for parcel in permit.parcels.all()] == ["59024000001"]
    assert "its changes are taken out of permit SWP-2027-0001" in modification.notices.last().html


def test_a_corrected_start_that_also_ran_out_amends_the_permit_once(
    permit, applicant, director, on
):
    on("2027-03-01")
    modification = deemed(permit, applicant, director, on, changes.add_pond_b)
    on("2027-04-20")
    evidence = changes.correction(director, date(2027, 3, 2))
    corrections.correct_start(modification, director, **evidence)
    assert modification.approval.decided_on == date(2027, 4, 14)
    assert names(permit) == ["Pond A", "Pond B"]


def test_a_closed_permits_plan_cannot_change(permit, applicant, director, on):
    modification = deemed(permit, applicant, director, on, changes.add_pond_b)
    draft = changes.draft(permit, applicant)
    Permit.objects.update(state=Permit.State.CLOSED)
    with pytest.raises(Refused, match="is closed"):
        undo(modification, director)
    with pytest.raises(Refused):
        proposing.propose(draft, applicant)
    with pytest.raises(Refused, match="closed"):
        proposing.begin(permit, applicant, change="More")


def test_a_permit_cannot_close_while_one_is_pending(proposed, permit, applicant):
    answer = "an answer to modification SWMOD-2027-0001"
    assert answer in closing.awaited(permit)
    filing.withdraw(proposed, applicant)
    assert answer not in closing.awaited(permit)


def test_a_pending_one_ends_with_a_voided_permit(under_review, applicant, director, on, as_user):
    on("2027-04-13")
    settle_all()
    modification = changes.proposed(under_review.standing_permit, applicant)
    undo(under_review, director)
    modification.refresh_from_db()
    assert (modification.state, modification.review_deadline) == ("void", None)
    assert "no longer applies" in modification.notices.last().html
    assert "no plan to change" in text(as_user(applicant).get(modification.get_absolute_url()))


def test_a_transfer_passes_it_on_without_its_unsent_work_and_moves_no_date(
    in_review, permit, applicant, neighbor, director, reviewer
):
    builders.request_information(in_review, reviewer)
    with drafting.editing(in_review, applicant) as copy:
        drafting.attach(copy, builders.upload(applicant, "private.pdf"), [])
    changes.draft(permit, applicant)
    buyer = succession.Successor("Lee Buyer", "2 Road", email=neighbor.email, takes_email=True)
    transfers.transfer(permit, director, successor=buyer, on=date(2027, 3, 2), reason="Sold.")
    assert (permit.modifications.get(), in_review.roles_of(applicant)) == (in_review, frozenset())
    assert in_review.review_deadline.due_on == date(2027, 4, 19)
    assert not in_review.documents.filter(upload__name="private.pdf").exists()
    builders.answer(in_review, neighbor)
    assert in_review.submittal.contact("applicant").name == "Lee Buyer"


def test_a_new_holder_reads_the_approved_plan_but_nothing_pending_or_sealed(
    permit, applicant, neighbor, director, as_user
):
    def attach(name):
        return lambda copy: drafting.attach(copy, builders.upload(applicant, name), [])

    minor = changes.proposed(permit, applicant, attach("outlet.pdf"))
    triage.accept_as_minor(minor, director)
    pending = changes.proposed(permit, applicant, attach("pending.pdf"))
    buyer = succession.Successor("Lee Buyer", "2 Road", email=neighbor.email, takes_email=True)
    transfers.transfer(permit, director, successor=buyer, on=permit.filed_on, reason="Sold.")
    holder, url = as_user(neighbor), reverse("approved_plan", args=[permit.uuid])
    assert url in holder.get(permit.get_absolute_url()).content.decode()
    shown = text(holder.get(url))
    assert "outlet.pdf" in shown
    assert f"{minor.submittal.change} {minor.number}, part of the plan since Mar 1, 2027" in shown
    assert pending.number not in shown

    application = permit.approval.case.reread()
    first = application.submittal.documents[0]
    unapproved = pending.documents.get(upload__name="pending.pdf")
    with first.upload.file.open("rb") as filed:
        assert b"".join(holder.get(url, {"file": first.series}).streaming_content) == filed.read()
    seal_document(application, director, document=first, reason="It is someone else's.")
    for document in (first, unapproved):
        assert holder.get(url, {"file": document.series}).status_code == 404
    assert as_user(applicant).get(url).status_code == 404


def test_someone_taken_off_the_permit_cannot_file_a_draft(permit, applicant, neighbor):
    engineer = permit.parties.create(role="engineer", user=neighbor, name="Sam")
    draft = changes.draft(permit, neighbor)
    parties.remove(engineer, applicant)
    with pytest.raises(Refused, match="no longer on permit"):
        proposing.propose(draft, neighbor)
    proposing.propose(draft, applicant)
    assert not draft.roles_of(neighbor)


def test_the_permit_is_locked_before_its_modification(proposed, permit):
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        proposed.locked()
    assert f'"id" = {permit.pk} ' in queries[0]["sql"]
    assert f'"id" = {proposed.pk} ' in queries[1]["sql"]


def test_a_sealed_document_is_not_copied(permit, applicant):
    permit.approval.documents.update(sealed_on=date(2027, 3, 1))
    assert not changes.draft(permit, applicant).documents.exists()


def test_a_disapproval_leaves_the_plan_as_it_was(in_review, permit, director):
    before = amending.approved_plan(permit)
    deciding.disapprove(in_review, director, reasons=permit.law.grounds[:1])
    assert amending.approved_plan(permit) == before
    assert permit.planned.get().description == "Half an acre"
