from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from casework.refusals import Refused
from permits.applications.actions import deciding
from permits.construction.actions import closing, notices, transfers
from tests import builders
from tests.pages import post_act, text
from tests.permits import building
from tests.permits.agreements.examples import recorded
from tests.permits.building import BUYER, BUYER_ONLINE, inspect


def test_closing_needs_as_builts_a_passed_final_and_a_recorded_agreement(
    permit, applicant, director
):
    steps = [
        ("as-built", lambda: building.file_as_builts(permit, applicant)),
        ("final inspection", lambda: inspect(permit, director)),
        ("agreement", lambda: recorded(permit, director)),
    ]
    for lacking, supply in steps:
        assert lacking in closing.awaited(permit)[0]
        with pytest.raises(Refused):
            closing.close_permit(permit, director)
        supply()
    assert permit.reread().is_in_force  # It is the notice that ends it.
    closing.close_permit(permit, director)
    assert (permit.state, permit.closed_on) == ("closed", date(2027, 3, 1))
    assert "passed its final inspection" in permit.notices.last().html


def test_a_house_with_nothing_built_needs_only_its_final_inspection(
    on, applicant, clerk, director, as_user
):
    permit = builders.permit(applicant, clerk, director, answers={"activity": "one_two_family"})
    assert closing.awaited(permit) == ["a passed final inspection"]
    notices.notify_completion(permit, applicant, event_on=date(2027, 3, 1))
    held, staffs = (text(as_user(u).get(permit.get_absolute_url())) for u in (applicant, director))
    assert "Awaiting closeout" in held
    assert "The Town will make the final inspection." in held
    assert "Schedule the final inspection" in staffs


def test_the_newest_final_inspection_by_date_decides(permit, director, on):
    on("2027-06-01")
    building.make_ready_to_close(permit, director)
    inspect(permit, director, passed=False, inspected_on=date(2027, 5, 1))
    assert closing.is_ready_to_close(permit)
    assert permit.notices.filter(kind="inspection").count() == 1


def test_drawings_that_are_sent_back_no_longer_count(permit, director, reviewer):
    building.make_ready_to_close(permit, director)
    closing.return_as_builts(permit, reviewer, reason="They bear no seal.")
    assert closing.awaited(permit) == ["certified as-built drawings"]
    assert "They bear no seal." in permit.notices.last().html


def test_as_builts_give_each_practice_its_place_and_drainage(permit, applicant, director, as_user):
    pk = permit.planned.get().pk
    data = {
        "uploads": builders.pdf_file("record.pdf"),
        "engineer_name": "Sam Sample",
        "engineer_license": "12345-6",
        "certified_on": "3/1/2027",
        f"place_{pk}": "43°46'48\"N 87°46'12\"W",
        f"drainage_sf_{pk}": "3.5",
    }
    refused = post_act(as_user(applicant), permit, "as-builts", data)
    assert "Only drawings that an engineer has certified" in text(refused)
    data |= {"sealed": "on", "uploads": builders.pdf_file("record.pdf")}
    post_act(as_user(applicant), permit, "as-builts", data)
    recorded(permit, director)
    inspect(permit, director)
    closing.close_permit(permit, director)
    pond = permit.built.get()
    assert (pond.latitude, pond.longitude) == (Decimal("43.78"), Decimal("-87.77"))
    assert (pond.drainage_sf, pond.documents.get().upload.name) == (152_460, "record.pdf")


def mail(case, clerk, on):
    letters = case.notices.to_mail()
    record_mailing(case, clerk, notices=letters, method=Delivery.Method.MAIL, sent_on=on)


def test_a_paper_holders_permit_closes_on_the_day_of_mailing(paper_review, clerk, director, on):
    deciding.approve(paper_review, director)
    mail(paper_review, clerk, date(2027, 3, 1))
    permit = paper_review.standing_permit
    building.close(permit, director)
    assert (permit.state, permit.built.count()) == ("issued", 0)
    closing.take_back_closing(permit, director)
    closing.close_permit(permit, director)
    on("2027-03-05")
    mail(permit, clerk, date(2027, 3, 3))
    assert (permit.state, permit.closed_on) == ("closed", date(2027, 3, 3))
    assert permit.decisions.get(code="permit.closed").officer == director
    assert permit.built.get().by_mail


def test_staff_list_the_practices_of_a_paper_plan(permit, reviewer, as_user):
    pond = permit.planned.get()
    data = {"name_0": "Pond One", "kind_0": "wet_pond", "id_0": pond.pk}
    data |= {"name_1": "Swale", "kind_1": "swale", "drainage_sf_1": "1"}
    post_act(as_user(reviewer), permit, "planned-practices", data)
    listed = [(p.name, p.construction_cents) for p in permit.planned.all()]
    assert listed == [("Pond One", 5_000_000), ("Swale", None)]
    post_act(as_user(reviewer), permit, "planned-practices", data | {"name_0": ""})
    assert [p.name for p in permit.planned.all()] == ["Swale"]


def test_a_transfer_passes_access_letters_and_the_agreement(
    permit, applicant, director, as_user, on
):
    buyer = builders.person("buyer")
    on("2027-05-03")
    data = vars(BUYER_ONLINE) | {"reason": "The land was sold."}
    post_act(
        as_user(applicant), permit, "request-transfer", data | {"uploads": builders.pdf_file()}
    )
    assert permit.addressee.user == applicant
    assert "Answer the request to transfer" in text(as_user(director).get("/staff/"))
    post_act(as_user(director), permit, "transfer", data | {"on": "5/1/2027"})

    told = {delivery.address for delivery in permit.notices.get(kind="transfer").deliveries.all()}
    assert told == {buyer.email, applicant.email}
    assert as_user(applicant).get(permit.get_absolute_url()).status_code == 404
    page = text(as_user(buyer).get(permit.get_absolute_url()))
    assert "Blake Buyer since May 1, 2027 Pat Example until May 1, 2027" in page
    assert permit.agreements.get().addressee.user == buyer
    assert permit.transfer_request is None


def test_a_new_holder_with_no_account_gets_letters_by_mail(permit, director):
    transfers.transfer(permit, director, successor=BUYER, on=date(2027, 3, 1), reason="Sold")
    inspect(permit, director, "Seed the banks")
    delivery = permit.notices.get(kind="inspection").deliveries.get()
    assert (delivery.name, delivery.method) == ("Blake Buyer", "mail")


def test_a_declined_transfer_changes_nothing(permit, applicant, director):
    firm = replace(BUYER, name="Example Homes Inc.")
    transfers.request_transfer(permit, applicant, successor=firm, reason="Sold", uploads=[])
    transfers.decline_transfer(permit, director, reason="They have not accepted it.")
    assert "Example Homes Inc. You remain" in permit.notices.get(kind="transfer_declined").html
    assert (permit.addressee.user, permit.transfer_request) == (applicant, None)
    assert "They have not accepted it." in permit.notices.last().html
