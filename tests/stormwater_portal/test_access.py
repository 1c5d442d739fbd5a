"""Every route, as every role, against a table of who may use it."""

from datetime import date
from decimal import Decimal

import pytest
from django.db import transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver, path, reverse
from django.utils import timezone

from casework import registry
from casework.cases import parties
from casework.correspondence.actions import send_message
from casework.documents import storage
from casework.hearings.models import Item, Member
from casework.land import owners, renumbering
from casework.land.models import Renumbering
from casework.ledger.models import Purpose
from casework.notices import pdf
from casework.notices.models import Email
from casework.parcels.models import Parcel
from casework.people.models import Designation, Role, StaffInvitation
from casework.timers.sweep import settle_all
from casework.town.models import FeeSchedule, Town
from enforcement.recovery.models import Batch
from idde.outfalls.models import Screening
from idde.reports.models import Report
from permits.applications.actions import deciding, filing, requests, review
from permits.applications.models import Comment
from permits.maintenance.links import Link
from permits.modifications import proposing
from stormwater_portal import urls
from stormwater_portal.imports.models import FoundOwner, Import
from stormwater_portal.reporting.models import Filing
from stormwater_portal.subscriptions.models import Feed
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.enforcement.appeals import steps as appeals
from tests.enforcement.orders import steps as orders
from tests.enforcement.violations import steps as violations
from tests.idde.assessments import steps as assessments
from tests.idde.citations import steps as citations
from tests.idde.facilities import steps as facilities
from tests.idde.outfalls import steps as outfalls
from tests.idde.petitions import steps as petitions
from tests.idde.remedies import steps as remedies
from tests.idde.reports import steps as reports
from tests.idde.spills import steps as spills
from tests.permits import building
from tests.permits.agreements import examples
from tests.permits.modifications import changes
from tests.stormwater_portal.who_may import ADMITS, PREFIXES

ON_A_DISCHARGE = ("referral_letter", "referral_packet", "assessment_resolution")


def routes(patterns=None, prefix="", parameters=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route, names = prefix + str(entry.pattern), (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route, names)
        else:
            yield entry, route, names


@pytest.fixture
def people(applicant, neighbor, reviewer, director, clerk):
    others = {
        "zoningboard": Role.ZONING_BOARD,
        "townboard": Role.TOWN_BOARD,
        "designee": Role.CLERK,
    }
    everyone = {name: builders.person(name, role) for name, role in others.items()}
    dates = {"starts_on": date(2027, 1, 1), "ends_on": date(2027, 12, 31)}
    Designation.objects.create(designee=everyone["designee"], named_by=director, **dates)
    named = (applicant, neighbor, reviewer, director, clerk)
    return everyone | {user.email.partition("@")[0]: user for user in named}


@pytest.fixture
def cases(on, people, applicant, reviewer, director, clerk):
    """The applicant's cases. There is at least one of each kind."""
    Town.objects.update(wetland_notice="Mind the wetlands.")

    def by_mail():
        case = builders.draft(applicant)
        filing.file_application(case, applicant, by_mail=True)
        builders.pay(case, clerk)
        deciding.approve(case, director)
        return case

    found = {"deemed": by_mail()}
    on("2027-04-13")
    settle_all()
    on("2027-04-12")  # So that the lapse can also be blamed on the server's clock.
    names = ("reviewed", "asked", "incomplete", "withdrawn", "approved")
    found |= {name: builders.under_review(applicant, clerk) for name in names}
    found["redeveloped"] = builders.under_review(applicant, clerk, development="redevelopment")
    found |= {"signed": by_mail(), "draft": builders.draft(applicant)}

    reviewed = found["reviewed"]
    review.refer(reviewed, director, reviewer=reviewer, due_on=date(2027, 4, 20))
    filing.add_unrequested(reviewed, applicant, uploads=[builders.upload(applicant)], note="More")
    requests.draft_comment(reviewed, reviewer, text="A draft")
    send_message(reviewed, applicant, text="Hello")
    for email in ("joined@example.org", "invited@example.org"):
        parties.invite(reviewed, applicant, email=email, role="owner")
    parties.accept(reviewed.invitations.first(), builders.person("joined"))
    builders.request_information(found["asked"], reviewer)
    review.find_absent(found["incomplete"], reviewer, items=["drawings"], explanation="Blank.")
    filing.withdraw(found["withdrawn"], applicant)
    findings = reviewed.law.permit.fee_in_lieu_findings
    deciding.approve_with_fee_in_lieu(
        found["approved"], director, amount=Decimal(9), findings=findings
    )
    found["permit"] = found["approved"].standing_permit
    builders.pay(found["permit"], clerk, purpose=Purpose.FEE_IN_LIEU)

    found["built"] = builders.permit(applicant, clerk, director)
    found["practice"] = building.close(found["built"], director)
    found["building"] = builders.permit(applicant, clerk, director)
    found["agreement"] = found["building"].agreements.get()
    examples.use_generated_text(found["agreement"], applicant)
    found["proposed"] = changes.proposed(found["building"], applicant, changes.to_pond(name="B"))
    proposing.begin(found["building"], applicant, change="Deeper", change_reason="Rock")
    found["unproposed"] = found["building"].modifications.last()

    found["violation"] = violations.cited(director, against=found["building"])
    orders.stop_work(found["violation"], director)
    found["appeal"] = appeals.appealed(found["violation"].decisions.first(), applicant)
    hearings.board(clerk)
    item = hearings.docketed(found["appeal"], clerk, hearings.meeting(clerk, "2027-04-12 09:00"))
    hearings.call_roll(item, clerk)
    hearings.move(item, clerk, "yyyyy", remedy="affirm", reasons="The photos show it.")

    found["discharge"] = citations.cited(director, applicant)
    found["petition"] = petitions.filed(found["discharge"].decisions.get(), applicant)
    remedies.refer(found["discharge"], director)
    assessments.noticed(found["discharge"], director)
    found["facility"] = facilities.listed(clerk, applicant)
    found["spill"] = spills.recorded(clerk, party=applicant)
    reports.reported()
    photo = storage.keep(reports.photo_file(), reviewer)
    outfalls.screened(outfalls.outfall(clerk), reviewer, photos=[photo])
    return {name: case.reread() for name, case in found.items()}


def case_for(entry, route, cases):
    """One on which the page has something to show."""
    page = getattr(entry.callback, "view_class", None)
    if hasattr(page, "act"):
        order = (cases["reviewed"], *cases.values())
        fitting = [case for case in order if page in registry.ACT_PAGES[case.kind]]
        return next(filter(page.act.when, fitting), fitting[0])
    special = {"replies": "asked", "resubmit": "withdrawn", "delete_draft": "draft"}
    special |= dict.fromkeys(["agreement_text", "agreement_pdf", "agreement_css"], "agreement")
    special |= {"modification_change": "unproposed", "forfeiture_statement": "violation"}
    special |= dict.fromkeys(["order_placard", "order_placard_pdf"], "violation")
    special |= dict.fromkeys(ON_A_DISCHARGE, "discharge")
    return cases[special.get(entry.name, "draft" if "/tasks/" in route else "reviewed")]


def addresses(cases, people):
    reviewed, copy = cases["reviewed"], cases["draft"].submittals.get()
    invitation = StaffInvitation.objects.create(
        email="new@example.org", roles=["clerk"], invited_by=people["director"]
    )
    item, batch = (
        Item.objects.get(),
        Batch.objects.create(year=2027, number=1, made_by=people["clerk"]),
    )
    screening, discharge = Screening.objects.get(), cases["discharge"]
    values = {
        "photo": screening.photos.get().uuid,
        "role": Role.ZONING_BOARD,
        "year": batch.year,
        "number": 1,
        "document": reviewed.documents.first().uuid,
        "letter": reviewed.notices.first().uuid,
        "standard": "tss",
        "name": "outfalls",
        "ending": "csv",
        "key": "complaints",
    }
    clerk, today = people["clerk"], timezone.localdate()
    old, new = Parcel(number="59024000900"), Parcel(number="59024000901")
    owners.record_owner(old, clerk, successor=building.BUYER, on=None)
    renumbering.renumber(clerk, parents=[old], successors=[new], on=today, instrument="Plat")
    lot = Parcel.objects.get(number=new.number)
    loaded = Import.objects.create(
        kind="outfalls", state=Import.State.FAILED, upload=builders.upload(clerk)
    )
    rows = {
        "found_owner": FoundOwner.objects.create(parcel=lot, after_place=1, found_on=today),
        "filing": Filing.objects.create(year=2026, filed_on=today, figures={}, recorded_by=clerk),
        "record_owner": lot,
        "_owner": lot.owners.get(),
        "parcel": lot,
        "appeal_decision": cases["approved"].decisions.get(),
        "board_member": Member.objects.first(),
        "parcel_address": lot,
        "renumbering": Renumbering.objects.get(),
        "practice": copy.practices.get(),
        "attachment": copy.attachments.get(),
        "comment": Comment.objects.drafted().get(),
        "party": reviewed.parties.get(user__email="joined@example.org"),
        "case_invitation": reviewed.invitations.last(),
        "staff_invitation": invitation,
        "email": Email.objects.first(),
        "fee_schedule": FeeSchedule.objects.create(effective_on=date(2028, 1, 1)),
        "roles": people["reviewer"],
        "reset_two_factor": people["reviewer"],
        "_screening": screening,
        "screening_photo": screening,
        "outfall": screening.outfall,
        "referral_letter": discharge.attorney_referrals.get(),
        "referral_packet": discharge.attorney_referrals.get(),
        "assessment_resolution": discharge.bills.get(),
        "designation": Designation.objects.get(),
    }
    tokens = {
        "join_case": reviewed.invitations.last().token,
        "answer_by_link": Link.to(cases["practice"], today).path.split("/")[2],
        "follow_report": Report.objects.get().token,
        "calendar_feed": Feed.objects.create(user=clerk).token,
        "join_staff": invitation.token,
        "first_director": StaffInvitation.objects.create(roles=["director"]).token,
    }
    for entry, route, parameters in routes():
        if route.startswith("accounts/"):
            continue  # allauth's own, tested with the account pages.
        row = next((row for end, row in rows.items() if entry.name.endswith(end)), None)
        known = values | {"pk": row and row.pk, "token": tokens.get(entry.name)}
        if entry.name in ("register_practice", "api_case"):
            known["number"] = cases["practice"].number
        known["uuid"] = case_for(entry, route, cases).uuid
        if route.startswith("appeals/"):
            known["uuid"] = (item.meeting if "/meetings/" in route else item).uuid
        if route.startswith("staff/imports/"):
            known["uuid"] = loaded.uuid
        admits = next((who for start, who in PREFIXES.items() if route.startswith(start)), None)
        url = reverse(entry.name, kwargs={name: known[name] for name in parameters})
        yield entry, url, ADMITS[entry.name] if admits is None else admits


def was_admitted(response):
    assert response.status_code < 500
    to_sign_in = response.get("Location", "").startswith("/accounts/login/")
    return response.status_code not in (401, 403, 404) and not to_sign_in


@pytest.fixture
def plain_output(settings, tmp_path, monkeypatch):
    """PDFs and the pages that refuse are most of the walk's time, and are tested elsewhere."""
    monkeypatch.setattr(pdf, "_weasyprint", lambda: None)
    for name in ("403.html", "404.html"):
        (tmp_path / name).touch()
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]


def test_every_url_admits_exactly_the_roles_that_it_should(cases, people, as_user, plain_output):
    clients = {"visitor": Client()} | {name: as_user(user) for name, user in people.items()}
    wrong, walked = [], set()
    for entry, url, admits in addresses(cases, people):
        walked.add(entry.name)
        for name, client in clients.items():
            for method in (client.get, client.post):
                with transaction.atomic():
                    response = method(url, {"step": "draft"})
                    transaction.set_rollback(True)
                if response.status_code != 405 and was_admitted(response) != (name in admits):
                    wrong.append((entry.name, name, method.__name__, response.status_code))
                if response.status_code != 405 and name in admits:
                    break  # One way in is enough, but a refusal must hold for both.
    assert not wrong, "\n".join(map(str, wrong))
    assert walked >= set(ADMITS)


def test_a_case_of_another_kind_or_anothers_file_is_not_found(cases, people, as_user):
    client, reviewed = as_user(people["director"]), cases["reviewed"]
    assert client.get(reverse("approve", args=[cases["permit"].uuid])).status_code == 403
    assert client.get(reverse("tasks", args=[cases["permit"].uuid])).status_code == 404
    own = builders.filed(people["neighbor"])
    for name, other in [
        ("document", reviewed.documents.first()),
        ("letter", reviewed.notices.first()),
    ]:
        url = reverse(name, args=[own.uuid, other.uuid])
        assert as_user(people["neighbor"]).get(url).status_code == 404


urlpatterns = [*urls.urlpatterns, path("forgotten/", lambda request: HttpResponse("Secrets"))]


@pytest.mark.urls(__name__)
def test_a_view_that_grants_nothing_admits_nobody(director, as_user):
    assert as_user(director).get("/forgotten/").status_code == 403
