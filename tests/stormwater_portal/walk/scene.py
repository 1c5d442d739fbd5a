"""One town's worth of records: the applicant's cases, and a neighbor's to confuse them with."""

from datetime import date
from decimal import Decimal

from django.db import connection

from casework.cases import parties
from casework.cases.models import Case
from casework.correspondence.actions import send_message
from casework.documents import storage
from casework.ledger.models import Purpose
from casework.people.models import Designation, Role
from casework.timers.sweep import settle_all
from casework.town.models import Town
from permits.applications.actions import deciding, filing, requests, review
from permits.modifications import proposing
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


def number_cases_from(first):
    """So that a case's key in a query cannot be mistaken for a person's."""
    table = Case._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, first])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, first])


def people():
    roles = {
        "applicant": (),
        "neighbor": (),
        "reviewer": [Role.REVIEWER],
        "director": [Role.DIRECTOR],
        "clerk": [Role.CLERK],
        "zoningboard": [Role.ZONING_BOARD],
        "townboard": [Role.TOWN_BOARD],
        "designee": [Role.CLERK],
    }
    everyone = {name: builders.person(name, *held) for name, held in roles.items()}
    dates = {"starts_on": date(2027, 1, 1), "ends_on": date(2027, 12, 31)}
    Designation.objects.create(
        designee=everyone["designee"], named_by=everyone["director"], **dates
    )
    return everyone


def applicants_cases(on, applicant, reviewer, director, clerk, **others):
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


def neighbors_cases(neighbor, reviewer, director, clerk, **others):
    land = {"parcel_numbers": ["59024000002"], "address": "102 Sample Road"}
    found = {
        "draft": builders.draft(neighbor, **land),
        "reviewed": builders.under_review(neighbor, clerk, **land),
        "building": builders.permit(neighbor, clerk, director, answers=land),
        "discharge": citations.cited(director, neighbor),
    }
    return {name: case.reread() for name, case in found.items()}
