"""The task list, and filing."""

from datetime import date
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from casework.cases.models import Case
from casework.refusals import Refused
from permits.applications import checklist, drafting
from permits.applications.actions import deciding, filing
from permits.applications.models import Application
from standards.profile import Provision
from tests import builders
from tests.builders import ACRE
from tests.pages import carried, post_act, text
from tests.races import at_once

PROJECT = {"title": "Shop", "activity": "nonresidential", "development": "new"}
SUBMIT = {"by_mail": "portal", "truthful": "on"}
POND = {
    "name": "Pond B",
    "kind": "wet_pond",
    "description": "A pond",
    "installation_schedule": "May",
    "maintenance_plan": "Mow",
    "construction": "$12,000.00",
    "yearly_operation": "0",
    "yearly_maintenance": "1,200",
}


def url(step, application, *more):
    return reverse(step, args=[application.uuid, *more])


def working(application):
    return application.submittals.get(number=None)


def assert_filed_once(application):
    assert Application.objects.get().number == "SW-2027-0001"
    assert application.deadlines.count() == application.notices.filter(kind="receipt").count() == 1


def free_draft(applicant):
    """A request for a written determination has no fee, so its clock starts on filing."""
    return builders.draft(applicant, state_agency=True)


def test_the_same_form_posted_twice_files_once(on, applicant, as_user):
    application, client = free_draft(applicant), as_user(applicant)
    form = carried(client.get(url("submit", application))) | SUBMIT
    for _ in range(2):
        assert client.post(url("submit", application), form).url == application.get_absolute_url()
    assert_filed_once(application)


def test_the_same_form_posted_at_the_same_instant_files_once(
    transactional_db, on, applicant, as_user
):
    application, form = free_draft(applicant), SUBMIT | {"key": uuid4()}
    clients = [as_user(applicant) for _ in range(4)]
    posts = (lambda c=client: c.post(url("submit", application), form) for client in clients)
    assert {response.url for response in at_once(*posts)} == {application.get_absolute_url()}
    assert_filed_once(application)


def test_filings_at_the_same_instant_get_gapless_numbers(transactional_db, on, applicant):
    drafts = [builders.draft(applicant) for _ in range(4)]
    at_once(*(lambda d=draft: filing.file_application(d, applicant) for draft in drafts))
    assert {case.number for case in Case.objects.all()} == {f"SW-2027-000{n}" for n in (1, 2, 3, 4)}


def test_a_preview_takes_no_number_and_numbers_follow_the_year_of_arrival(on, clerk):
    application = builders.draft(clerk, on_paper=True)
    filing.file_application.rehearse(application, clerk, received_on=date(2026, 12, 31))
    assert application.is_draft
    filing.file_application(application, clerk, received_on=date(2026, 12, 31))
    assert application.number == "SW-2026-0001"


def test_the_first_form_posted_twice_opens_one_draft(on, applicant, as_user):
    client = as_user(applicant)
    form = carried(client.get("/applications/new/")) | PROJECT
    assert len({client.post("/applications/new/", form).url for _ in range(2)}) == 1
    assert Application.objects.count() == 1


def test_a_practice_posted_twice_is_added_once_but_going_back_can_add_another(
    on, applicant, as_user
):
    application, client = builders.draft(applicant), as_user(applicant)
    form = carried(client.get(url("add_practice", application))) | POND
    for data in (form, form, form | {"name": "Pond C"}):
        client.post(url("add_practice", application), data)
    practices = working(application).practices
    assert [practice.name for practice in practices.all()] == ["Pond A", "Pond B", "Pond C"]
    assert practices.last().construction_cents == 1_200_000

    removal = reverse("remove_practice", args=[application.uuid, practices.last().pk])
    assert "Remove “Pond C”?" in text(client.get(removal))
    assert practices.count() == 3
    client.post(removal)
    assert practices.count() == 2


def test_an_attached_plan_is_still_attached_after_a_form_error(on, applicant, as_user):
    application, client = builders.draft(applicant), as_user(applicant)
    program = SimpleUploadedFile("setup.exe", b"MZ\x90\x00")
    files = {"uploads": [builders.pdf_file("sheets.pdf"), program], "items": ["drawings"]}
    refused = client.post(url("documents", application), files)
    assert "setup.exe is a program" in text(refused)
    assert "Attached: sheets.pdf" in text(refused)
    client.post(url("documents", application), carried(refused) | {"items": ["drawings"]})
    attached = working(application).attachments.last()
    assert attached.document.upload.file.read() == builders.pdf_bytes("sheets.pdf")


def test_two_drafts_in_two_tabs_and_going_back_cross_nothing(on, applicant, as_user):
    client = as_user(applicant)
    first, second = builders.draft(applicant), builders.draft(applicant)
    tabs = {draft: carried(client.get(url("site", draft))) for draft in (first, second)}
    for draft, address in [(second, "2 Elm"), (first, "1 Oak"), (second, "22 Elm")]:
        site = {"address": address, "parcel_numbers": "59024000001"}
        client.post(url("site", draft), tabs[draft] | site)
    assert [working(draft).address for draft in (first, second)] == ["1 Oak", "22 Elm"]
    assert checklist.blockers(working(first)) == checklist.blockers(working(second)) == []


def test_a_reloaded_start_form_finds_the_draft_that_it_opened(on, applicant, neighbor, as_user):
    def start(user, **changes):
        client, page = as_user(user), "/applications/new/"
        return client.post(page, carried(client.get(page)) | PROJECT | changes).url

    on("2027-03-01 09:00")
    first = start(applicant)
    assert start(applicant) == first
    assert first not in (start(neighbor), start(applicant, development="infill"))
    on("2027-03-01 09:11")
    assert start(applicant) != first


@pytest.mark.parametrize(("page", "thread"), [("message", "messages"), ("note", "notes")])
def test_a_reloaded_form_does_not_repeat_what_was_just_written(
    on, under_review, director, as_user, page, thread
):
    def write(**more):
        post_act(as_user(director), under_review, page, {"text": "See sheet 2."} | more)
        return getattr(under_review, thread).count()

    def sheet():
        return SimpleUploadedFile("sheet.pdf", drawing)

    drawing = builders.pdf_bytes("sheet.pdf")
    on("2027-03-02 09:00")
    assert [write(), write()] == [1, 1]
    assert [write(uploads=sheet()), write(uploads=sheet()), write()] == [2, 2, 2]
    on("2027-03-02 09:11")
    assert [write(), write(text="And sheet 3.")] == [3, 4]
    same_form = {"key": uuid4()}
    assert [write(text=words, **same_form) for words in ("One.", "Two.", "One.")] == [5, 6, 6]


def test_a_preview_names_the_files_that_go_with_it(on, applicant, clerk, director, as_user):
    permit = builders.permit(applicant, clerk, director)
    typed = {"purpose": "construction", "inspected_on": "3/1/2027", "passed": "yes"}
    typed |= {"findings": "Sound.", "uploads": builders.pdf_file()}
    preview = post_act(as_user(director), permit, "inspection", typed, confirm=False)
    assert "Nothing has been saved or sent yet. Attached: plan.pdf" in text(preview)


def test_a_stale_tab_cannot_change_what_was_filed(on, applicant, as_user):
    application = builders.filed(applicant)
    stale = {"address": "Elsewhere", "parcel_numbers": "59024000002"}
    response = as_user(applicant).post(url("site", application), stale, follow=True)
    assert "cannot be done now" in text(response)
    assert "Elsewhere" in text(response)
    assert application.submittals.get().address == "100 Sample Road"


def test_a_step_can_be_saved_half_done(on, applicant, as_user):
    application, client = drafting.start(applicant, **PROJECT), as_user(applicant)
    tasks = client.post(url("areas", application), {"site_sf": "3", "later": ""}, follow=True)
    assert "Still needed: The four areas" in text(tasks)
    assert 'value="3 acres"' in client.get(url("areas", application)).content.decode()


def test_an_error_names_its_field_and_keeps_what_was_typed(on, applicant, as_user):
    areas = {"site_sf": "2", "disturbed_sf": "1,200", "impervious_sf": "one"}
    response = as_user(applicant).post(url("areas", builders.draft(applicant)), areas)
    assert "Land to be disturbed: The disturbed area (1,200 acres) cannot be larger" in text(
        response
    )
    assert "Impervious surface when finished: Enter acres" in text(response)
    assert 'value="one"' in response.content.decode()


def test_a_parcel_outside_the_town_is_pointed_out_before_any_fee_is_paid(
    on, applicant, clerk, as_user
):
    application, client = builders.draft(applicant), as_user(applicant)
    site = {"address": "1 City Street", "parcel_numbers": "59024 000001, 59281-123456"}
    warning = "Parcel 59281123456 may be outside the Town"
    assert warning in text(client.post(url("site", application), site, follow=True))
    assert warning in text(client.get(url("submit", application)))
    post_act(client, application, "submit", SUBMIT)
    assert warning in application.notices.get(kind="invoice").html
    shown = text(as_user(clerk).get(url("payment", application)))
    assert warning in shown
    assert "Parcel 59024000001" not in shown


def test_an_unfinished_application_cannot_be_filed(on, applicant):
    application = drafting.start(applicant, **builders.WAREHOUSE)
    with pytest.raises(Refused, match=r"Legal description.*Maintenance agreement"):
        filing.file_application(application, applicant)


def test_a_house_on_a_platted_lot_uploads_nothing_and_links_to_the_plats_permit(
    under_review, applicant, neighbor, director
):
    deciding.approve(under_review, director)
    plat = under_review.standing_permit
    small = {f"{area}_sf": ACRE / 4 for area in ("disturbed", "impervious", "connected_impervious")}
    lot = builders.filed(
        neighbor,
        activity="one_two_family",
        grading_on_plat=True,
        common_plan_sf=12 * ACRE,
        common_plan_permit=plat.number,
        **small,
    )
    assert (lot.state, lot.documents.count()) == ("awaiting_fee", 0)
    assert lot.links_out.get().target_id == plat.pk


def test_the_agreement_drops_off_the_list_when_no_practice_is_built(on, applicant):
    copy = working(builders.draft(applicant))
    assert "agreement" in [task.step for task in checklist.tasks(copy)]
    copy.practices.update(kind="nonstructural")
    assert "agreement" not in [task.step for task in checklist.tasks(copy)]


def test_one_person_can_fill_several_of_the_five_roles(on, applicant, as_user):
    application, client = builders.draft(applicant), as_user(applicant)
    same = {f"{role}_same": "applicant" for role in ("owner", "developer", "maintainer")}
    engineer = {"engineer_name": "Sam Sample", "engineer_address": "2 Elm"}
    form = same | engineer | {"installer_same": "engineer"}
    assert "Project engineer, telephone: This field" in text(
        client.post(url("contacts", application), form)
    )
    client.post(url("contacts", application), form | {"engineer_phone": "(920) 555-0101"})
    assert working(application).contact("installer").name == "Sam Sample"
    assert working(application).contact("maintainer").name == "Pat Example"


def test_an_odd_license_number_is_saved_with_a_warning(on, applicant, as_user):
    application = builders.draft(applicant)
    form = {"engineer_name": "Sam", "engineer_license": "PE 7", "certified_on": "2/1/27"}
    saved = as_user(applicant).post(
        url("certification", application), form | {"certified": "on"}, follow=True
    )
    assert "most look like 12345-6" in text(saved)
    assert working(application).engineer_license == "PE 7"


def test_a_draft_can_be_deleted_and_a_filing_cannot(on, applicant, as_user):
    client, filed = as_user(applicant), builders.filed(applicant)
    for application in (builders.draft(applicant), filed):
        client.post(url("delete_draft", application))
    assert list(Application.objects.all()) == [filed]


def test_a_resubmission_needs_no_retyping_and_has_its_own_clock(
    under_review, on, applicant, clerk, director
):
    deciding.disapprove(under_review, director, reasons=[Provision(section="§ 266-7", text="No.")])
    on("2027-03-08")
    again = drafting.resubmit(under_review, applicant)
    assert drafting.resubmit(under_review, applicant) == again
    filing.file_application(again, applicant)
    builders.pay(again, clerk)
    assert (again.number, again.review_deadline.due_on) == ("SW-2027-0002", date(2027, 4, 19))
    assert again.submittal.documents[0].upload == under_review.submittal.documents[0].upload
    assert under_review.reread().state == "disapproved"


def test_screening_needs_no_account_and_gives_reason_documents_fee_and_date(on, db, client):
    areas = {
        "site_sf": "5",
        "disturbed_sf": "4",
        "impervious_sf": "3",
        "connected_impervious_sf": "2",
    }
    shown = text(client.get("/screening/", areas | {"activity": "nonresidential"}))
    for expected in ("You need a permit", "§ 266-4A(1)", "Predevelopment site maps", "$700.00"):
        assert expected in shown
    assert "Monday, March 1, 2027" in shown
    farm = text(client.get("/screening/", areas | {"activity": "agricultural"}))
    assert "You do not need a stormwater permit" in farm
    assert "§ 266-4A(2)(b)" in farm


def test_exactly_a_tenth_in_square_feet_is_not_under_ten_percent(on, db, client):
    areas = {"site_sf": "2", "disturbed_sf": "50,000 sq ft", "impervious_sf": "5,000 sq ft"}
    for connected, coverage in [("5000 sf", "full"), ("4999 sf", "protective_areas_only")]:
        answers = areas | {"connected_impervious_sf": connected, "activity": "multifamily"}
        assert (
            client.get("/screening/", answers).context["result"].determination.coverage == coverage
        )


def test_a_bare_number_that_is_probably_square_feet_is_questioned(on, db, client):
    areas = {"site_sf": "2,000", "disturbed_sf": "1,200", "impervious_sf": "900"}
    answers = areas | {"connected_impervious_sf": "900", "activity": "multifamily"}
    assert "We read the site as 2,000 acres" in text(client.get("/screening/", answers))
