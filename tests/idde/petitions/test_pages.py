from datetime import date
from io import BytesIO

from django.urls import reverse
from pypdf import PdfReader

from casework.acts import acting_on
from casework.cases.succession import Successor
from casework.documents import photos, storage
from casework.hearings import noticing
from casework.land.owners import record_owner
from casework.notices import pdf
from casework.people import roles
from casework.people.models import Role
from idde.discharges import recourse
from idde.petitions.models import Petition
from idde.reports import merging
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.enforcement.appeals.steps import variance
from tests.idde import steps as discharges
from tests.idde.petitions import steps
from tests.idde.reports.steps import SECRETS, photo_file, reported
from tests.needs import need
from tests.packets import bound
from tests.pages import carried, post_act, text

WHY = {"reason": "See the file."}


def test_a_protest_goes_from_the_decision_to_the_boards_ruling(
    decide, contest, applicant, clerk, as_user, client
):
    decide()
    decision = decide(recourse.COSTS)
    discharge, party, office = decision.case, as_user(applicant), as_user(clerk)
    offered = text(party.get(discharge.get_absolute_url()))
    assert "Protest to the Town Board" in offered
    assert "ask the Town Board for a hearing by Monday, June 7, 2027" in offered
    url = f"{reverse('petition-file', args=[discharge.uuid])}?decision={decision.pk}"
    form = party.get(url)
    assert form.context["form"]["decision"].value() == str(decision.pk)
    assert "The last day to file is Monday, June 7, 2027." in text(form)
    typed = carried(form) | steps.SAID | {"decision": decision.pk, "grounds": "<b>Padded</b>"}
    page = party.post(url, typed, follow=True)
    party.post(url, typed)
    protest = Petition.objects.get()
    assert "Last day for the hearing: Tuesday, July 6, 2027" in text(page)
    assert "&lt;b&gt;Padded" in page.content.decode()
    held = text(party.get(discharge.get_absolute_url()))
    assert "The notice of cost is contested" in held
    assert "Protest to the Town Board" not in held

    item = steps.heard(protest, clerk)
    ada, ben, *_ = members = [seat.member for seat in item.sitting]
    motion = {"do": "motion", "what": "modify", "mover": ada.pk, "seconder": ben.pk}
    motion |= {f"vote_{member.pk}": "yes" for member in members}
    motion |= {"reasons": "Two hours were billed twice.", "amount": "$600"}
    assert "Give the date to pay" in text(office.post(item.get_absolute_url(), motion))
    office.post(item.get_absolute_url(), motion | {"due_on": "6/30/2027"})
    signed = {"filed_on": "5/21/2027", "uploads": builders.pdf_file()}
    post_act(office, protest, "hearing-file-decision", signed)
    assert (contest.ruling.amount, contest.ruling.due_on) == (600, date(2027, 6, 30))
    contest.billed = 600
    ruled = "Amount to pay: $600.00. Date to pay: Wednesday, June 30, 2027."
    for page in (protest, discharge):
        assert ruled in text(party.get(page.get_absolute_url()))
    assert "$900.00" in text(party.get(protest.get_absolute_url()))
    assert ruled in text(client.get(reverse("hearing_decision", args=[item.uuid])))


def test_the_clerk_enters_an_owners_paper_and_a_designee_decides_it(
    decide, applicant, neighbor, clerk, as_user
):
    decision = decide()
    discharge, office = decision.case, as_user(clerk)
    record_owner(discharge.parcels.get(), clerk, successor=steps.OWNER, on=None)
    paper = steps.SAID | {"decision": decision.pk, "received_on": "5/21/2027"}

    def enter(sender):
        typed = paper | {"sender": sender, "uploads": builders.pdf_file()}
        return post_act(office, discharge, "petition-paper", typed)

    nameless = enter("other")
    assert {"name", "address"} == nameless.context["form"].errors.keys()
    enter(*nameless.context["form"].owners)
    petition = Petition.objects.get()
    assert (petition.addressee.address, petition.by_mail) == (steps.OWNER.address, True)
    assert as_user(neighbor).get(petition.get_absolute_url()).status_code == 404
    assert (
        as_user(applicant).get(reverse("petition-withdraw", args=[petition.uuid])).status_code
        == 403
    )

    sitting = {"designee": "Dee Sample", "designation": "Resolution 4", "place": "Example Hall"}
    sitting |= {"day": "5/21/2027", "time": "3 pm"}
    withdrawal = {"received_on": "5/21/2027", "uploads": builders.pdf_file()}
    signed = {"heard_on": "5/21/2027", "filed_on": "5/21/2027", "uploads": builders.pdf_file()}
    for slug, typed, state in (
        ("petition-designee", sitting, "scheduled"),
        ("petition-recall", WHY, "filed"),
        ("petition-designee", sitting, "scheduled"),
        ("petition-paper-withdrawal", withdrawal, "withdrawn"),
        ("petition-reinstate", WHY, "scheduled"),
        ("petition-decision", signed | {"remedy": "uphold", "reasons": "It leaks."}, "decided"),
    ):
        post_act(office, petition, slug, typed)
        assert petition.state == state, slug
    page = text(office.get(petition.get_absolute_url()))
    assert "Notice upheld" in page
    assert "decided by Dee Sample, as designee of the Town Board" in page


def test_an_owner_may_protest_although_nobody_was_found_responsible(
    on, contest, director, clerk, as_user
):
    discharge = discharges.opened(director)
    with acting_on(discharge, director) as act:
        where = recourse.protest(discharge.law)
        decision = act.decide(recourse.COSTS, "Notice of cost", "§ 266-30C", recourse=where)
    form = as_user(clerk).get(reverse("petition-paper", args=[discharge.uuid])).context["form"]
    assert form.fields["sender"].choices == [("other", "Someone else")]
    protest = steps.filed(decision, clerk, petitioner=steps.OWNER)
    steps.rule(protest, clerk, "reverse")
    assert contest.ruling.amount == 0


def test_a_protest_from_someone_who_does_not_own_the_land_is_flagged(
    decide, applicant, clerk, as_user
):
    protest = steps.filed(decide(recourse.COSTS), applicant)
    owner = Successor("Lena Landlord", "9 Sample Lane")
    record_owner(protest.parcels.get(), clerk, successor=owner, on=None)
    page = text(as_user(clerk).get(protest.get_absolute_url()))
    assert "is not an owner of record. The land is held by Lena Landlord" in page
    steps.withdraw(protest, applicant)
    assert protest.notices.last().deliveries.get(method="mail").name == "Lena Landlord"


def test_each_board_reads_its_own_packets_which_hold_nothing_for_staff_alone(
    decide, applicant, neighbor, director, clerk, as_user, client
):
    need(pdf.available(), "Pango")
    decision = decide()
    report = reported([storage.keep(photos.stripped(photo_file()), None)])
    merging.merge(report.discharge, director, into=decision.case)
    petition = steps.filed(decision, applicant)
    for case in (petition, decision.case):
        post_act(as_user(director), case, "note", {"text": "Gate code 4471."})
        assert case.notes.exists()
    meeting = steps.meeting(clerk, "2027-06-01")
    item = hearings.docketed(petition, clerk, meeting)
    assert noticing.publish_by(item) is None
    noticing.notify_parties(meeting, clerk)
    zoning = hearings.meeting(clerk, "2027-06-02 18:30")
    other = hearings.docketed(variance(neighbor), clerk, zoning)

    supervisor = builders.person("supervisor", Role.REVIEWER)
    roles.set_roles(director, supervisor, roles=[Role.TOWN_BOARD])
    member, outsider = as_user(supervisor), as_user(builders.person("chair", Role.ZONING_BOARD))
    docket = text(member.get(reverse("after_sign_in"), follow=True))
    assert steps.SAID["grounds"] in docket
    assert other.case.number not in docket
    for reader, theirs in ((member, other), (outsider, item)):
        assert reader.get(reverse("hearing_packet", args=[theirs.uuid])).status_code == 403
        assert "Why it is before" not in text(reader.get(theirs.meeting.get_absolute_url()))
    assert member.get(petition.get_absolute_url()).status_code == 404

    file = bound(member, reverse("hearing_packet", args=[item.uuid]))
    pages = PdfReader(BytesIO(file)).pages
    packet = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert steps.SAID["grounds"] in packet
    assert "A floor drain is piped to the ditch" in packet
    assert not any(page.images for page in pages)
    agenda = text(client.get(reverse("meeting_agenda", args=[meeting.uuid])))
    assert "Appeal of a notice of violation at 12 Rinse Road" in agenda
    assert steps.SAID["grounds"] not in agenda
    shown = packet + agenda + docket + "".join(letter.html for letter in petition.notices.all())
    assert [secret for secret in (*SECRETS, "Gate code") if secret in shown] == []
