"""Owners: who they are, how they answer, and what happens if they do not."""

import re
from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone

from casework.cases.succession import Successor
from casework.inspections.actions import corrections
from casework.land import owners, renumbering, shares
from casework.land.actions import change_parcels
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery, Email
from casework.parcels.models import Parcel
from casework.refusals import Refused
from permits.agreements.actions import drafts, recording
from permits.construction.actions import closing, transfers
from permits.maintenance.actions import reports, responsibility
from permits.maintenance.links import Link
from permits.maintenance.models import Keeper
from tests import builders
from tests.builders import run_timers
from tests.pages import carried, post_act, text
from tests.permits import building
from tests.permits.agreements import examples
from tests.permits.building import BUYER, BUYER_ONLINE, inspect

REPORT = {"reporter": "Blake Buyer", "done_on": "3/1/2027", "check_0": "yes"}


def sell(parcel, clerk, to=BUYER):
    return owners.record_owner(parcel, clerk, successor=to, on=timezone.localdate(), sold=True)


def link(practice):
    return Link.to(practice, timezone.localdate()).path


def answer(client, path, **data):
    return client.post(path, carried(client.get(path)) | REPORT | data, follow=True)


def test_a_pond_is_inspected_three_years_on_and_its_new_owner_gets_the_result(
    pond, permit, applicant, clerk, reviewer, on
):
    on("2028-06-01")
    sell(pond.sits_on, clerk)
    on("2030-03-01")
    inspect(pond, reviewer, "Cut the trees on the embankment")
    letter = pond.notices.get(kind="inspection")
    assert [(d.name, d.method) for d in letter.deliveries.all()] == [("Blake Buyer", "mail")]
    assert "Cut the trees on the embankment" in letter.html
    assert "Sunday, March 31, 2030" in letter.html
    for case in (pond, pond.under_agreement):
        assert [(p.name, p.since, p.until) for p in case.parties.leading()] == [
            ("Pat Example", date(2027, 3, 1), date(2028, 6, 1)),
            ("Blake Buyer", date(2028, 6, 1), None),
        ]
    assert not pond.roles_of(applicant)
    assert permit.reread().maintenance_handed_over_on == date(2028, 6, 1)


def test_a_sale_struck_as_an_error_takes_the_handover_with_it(pond, permit, applicant, clerk):
    sell(pond.sits_on, clerk)
    owners.strike_owner(owners.owner_of(pond.sits_on), clerk, reason="Wrong parcel")
    assert pond.addressee.user == applicant
    assert permit.reread().maintenance_handed_over_on is None


def test_an_association_takes_over_every_practice_and_a_lot_sale_leaves_it_there(
    permit, clerk, director, as_user
):
    listed = [{"name": "Pond A", "kind": "wet_pond"}, {"name": "Swale", "kind": "swale"}]
    closing.list_practices(permit, director, practices=listed)
    pond = building.close(permit, director)
    swale = pond.siblings.get()
    data = {"maintained_by": "association", "name": "Example Acres HOA", "address": "Box 1"}
    data |= {"on": "3/1/2027", "reason": "Half the lots are sold.", "organization": "Homes Inc."}
    post_act(as_user(director), pond, "hand-over", data)
    told = pond.notices.get(kind="duties_ended").html
    assert "Example Acres HOA, Homes Inc., is responsible" in told
    assert permit.reread().maintenance_handed_over_on is None
    assert pond.under_agreement.addressee.name == "Pat Example"
    post_act(as_user(director), swale, "hand-over", data)
    assert permit.reread().maintenance_handed_over_on == date(2027, 3, 1)
    sell(pond.sits_on, clerk)
    cases = (pond, swale, pond.under_agreement)
    assert {case.addressee.name for case in cases} == {"Example Acres HOA"}


def test_the_town_can_take_over_with_the_changes_that_are_owed(pond, director):
    inspect(pond, director, "Mow")
    responsibility.hand_over(
        pond, director, maintained_by=Keeper.TOWN, on=date(2027, 3, 1), reason="Dedicated"
    )
    owed = pond.deadlines.outstanding().exclude(kind="appeal")
    assert set(owed.values_list("owed_by", flat=True)) == {"town"}
    assert (pond.addressee.name, pond.by_mail) == ("Town of Sheboygan", False)


def test_thirty_lots_share_the_pond_and_staff_say_which_it_sits_on(pond, clerk, director, as_user):
    lots = [Parcel(number=f"590243510{lot:02d}") for lot in range(1, 31)]
    parent = pond.sits_on
    renumbering.renumber(
        clerk, parents=[parent], successors=lots, on=date(2027, 3, 1), instrument="Plat"
    )
    pond.refresh_from_db()
    charged = shares.apportion(pond, Decimal(100))
    assert (len(charged), sum(charged.values()), parent in charged) == (30, 100, False)
    assert "Say which parcel it sits on" in text(as_user(director).get("/staff/"))
    assert "does not say which parcel" in " ".join(sell(lots[6], clerk).warnings)
    assert pond.addressee.name == "Pat Example"


def test_an_owner_answers_from_the_emailed_link_with_photos_and_no_account(pond, clerk, client, on):
    sell(pond.sits_on, clerk, BUYER_ONLINE)
    on("2028-02-01")
    run_timers()
    body = Email.objects.filter(to="buyer@example.org", notice__kind="maintenance_due").get().body
    path = re.search(r"/answer/\S+", body)[0]
    assert path in pond.notices.last().html
    page = answer(client, path, done_on="2/1/2028", uploads=builders.pdf_file("pond.pdf"))
    assert "Your report is on file" in text(page)
    assert "February 1, 2029" in text(page)
    assert pond.inspections.get().photos.get().upload.uploaded_by is None
    assert "Blake Buyer" in pond.history.get(code="practice.reported").actor_name


def test_a_link_reads_back_as_it_was_signed(pond):
    made = Link.to(pond, date(2027, 3, 1))
    assert Link.read(made.path.split("/")[2]) == made


def test_a_form_error_keeps_a_guests_photo_and_a_repeat_adds_nothing(pond, client):
    path = link(pond)
    refused = answer(client, path, check_1="no", uploads=builders.pdf_file())
    assert "Say what is wrong" in text(refused)
    mended = carried(refused) | REPORT | {"check_1": "no", "remarks": "A muskrat"}
    client.post(path, mended)
    client.post(path, mended)
    assert pond.inspections.get().photos.count() == 1


def test_a_report_of_problems_waits_for_staff(pond, reviewer, client, as_user):
    answer(client, link(pond), check_0="no", remarks="The bank is slumping.")
    assert "Read a report of problems" in text(as_user(reviewer).get("/staff/"))
    inspect(pond, reviewer, "Repair the bank")
    assert "Read a report of problems" not in text(as_user(reviewer).get("/staff/"))


def test_a_link_expires_and_a_new_one_goes_only_to_the_address_on_file(pond, client, on):
    path = link(pond)
    on("2027-06-29")
    assert client.get(path).status_code == 200
    on("2027-06-30")
    assert client.post(path, REPORT).status_code == 410
    for _ in range(2):
        assert "/answer/" not in text(client.post(path, {"renew": "1"}))
    assert pond.notices.get(kind="maintenance_due").deliveries.get().name == "Applicant Example"
    assert not pond.inspections.exists()


def test_an_altered_link_and_a_former_owners_open_nothing(pond, clerk, client):
    path = link(pond)
    assert client.get(path.replace(".2027", ".2037")).status_code == 404
    sell(pond.sits_on, clerk)
    assert client.post(path, REPORT).status_code == 410
    assert client.get(link(pond)).status_code == 200


def test_a_link_cannot_flood_the_file(pond, client, monkeypatch):
    monkeypatch.setattr(reports, "MOST_REPORTS_A_DAY", 1)
    answer(client, link(pond))
    assert "as many reports as one day allows" in text(answer(client, link(pond)))


@pytest.mark.parametrize("reported", [False, True])
def test_a_lapsed_correction_is_ready_for_the_town_to_do(
    pond, director, client, as_user, on, reported
):
    [change] = inspect(pond, director, "Clear the outlet").corrections.all()
    assert pond.state == "needs_correction"
    if reported:
        answer(client, link(pond), check_0="", made=change.pk)
    on("2027-03-31")
    assert "may do the work" not in text(as_user(director).get("/staff/"))
    on("2027-04-01")
    assert ("the Town may do the work" in text(as_user(director).get("/staff/"))) != reported

    order = {"corrections": change.pk, "starts_on": "4/12/2027"}
    post_act(as_user(director), pond, "order-work", order)
    assert "special charge" in pond.notices.last().html
    on("2027-04-14")
    work = {"description": "Cleared it", "finished_on": "4/13/2027", "corrections": change.pk}
    work |= {"item_0": "Two workers", "kind_0": "labor", "amount_0": "$540"}
    post_act(as_user(director), pond, "town-work", work)
    assert (pond.state, pond.works.get().section) == ("in_service", "§ 266-11B(8)")
    assert not corrections.outstanding(pond)
    change.refresh_from_db()
    assert change.deadline.status == "lapsed"


def test_the_parcel_that_it_sits_on_cannot_be_taken_off_a_practice(pond, clerk):
    with pytest.raises(Refused, match="sits on parcel 59024000001"):
        change_parcels(pond, clerk, parcels=[Parcel(number="59024000002")], reason="Typo")


def test_a_form_that_takes_files_opens_with_no_errors(pond, clerk, as_user):
    for path in (link(pond), "/staff/practices/add/"):
        assert not as_user(clerk).get(path).context["form"].is_bound


def test_land_sold_during_construction_takes_the_agreement_and_then_the_pond(
    permit, clerk, director, on
):
    building.make_ready_to_close(permit, director)
    on("2027-04-01")
    sell(permit.parcels.get(), clerk)
    contractor = Successor("Carl Contractor", "3 Invented Way")
    transfers.transfer(permit, director, successor=contractor, on=date(2027, 4, 1), reason="Hired")
    agreement = permit.agreements.get()
    assert agreement.addressee.name == "Blake Buyer"

    recording.amend(agreement, director, purpose="A new outlet", received_on=date(2027, 4, 1))
    amendment = agreement.pending_amendment
    assert (amendment.owner_name, amendment.maintainer_name) == ("Blake Buyer", "Blake Buyer")

    closing.close_permit(permit, director)
    letters = permit.notices.to_mail()
    record_mailing(
        permit, clerk, notices=letters, method=Delivery.Method.MAIL, sent_on=date(2027, 4, 1)
    )
    assert permit.built.get().addressee.name == "Blake Buyer"
    assert (permit.state, permit.maintenance_handed_over_on) == ("closed", date(2027, 4, 1))


def test_an_unrecorded_agreement_is_flagged_when_its_land_is_sold_or_split(
    permit, applicant, clerk, director, as_user
):
    agreement, parcel = permit.agreements.get(), permit.parcels.get()
    examples.use_generated_text(agreement, applicant)
    drafts.approve(agreement, director)
    assert not agreement.misfits
    sell(parcel, clerk)
    lots = [Parcel(number="59024000002"), Parcel(number="59024000003")]
    renumbering.renumber(
        clerk, parents=[parcel], successors=lots, on=date(2027, 3, 1), instrument="CSM"
    )
    page = text(as_user(applicant).get(agreement.get_absolute_url()))
    assert "but Blake Buyer now owns the land. It gives parcel 59024000001" in page
    assert "reopen the unrecorded agreement" in text(as_user(director).get("/staff/"))
