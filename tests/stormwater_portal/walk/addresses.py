"""An address for every route, that leads to something of the applicant's."""

from dataclasses import dataclass
from datetime import date

from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from casework import registry
from casework.hearings.models import Item, Member
from casework.land import owners, renumbering
from casework.land.models import Renumbering
from casework.notices.models import Email
from casework.parcels.models import Parcel
from casework.people.models import Designation, Role, StaffInvitation
from casework.town.models import FeeSchedule
from enforcement.recovery.models import Batch
from idde.outfalls.models import Screening
from idde.reports.models import Report
from permits.applications.models import Comment
from permits.maintenance.links import Link
from stormwater_portal.imports.models import FoundOwner, Import
from stormwater_portal.reporting.models import Filing
from stormwater_portal.subscriptions.models import Feed
from tests import builders
from tests.permits import building
from tests.stormwater_portal.who_may import ADMITS, PREFIXES

ON_A_DISCHARGE = ("referral_letter", "referral_packet", "assessment_resolution")


def routes(patterns=None, prefix="", parameters=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route, names = prefix + str(entry.pattern), (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route, names)
        else:
            yield entry, route, names


@dataclass(frozen=True)
class Address:
    name: str
    route: str
    given: dict
    admits: set
    page: type | None

    def url(self, **instead):
        return reverse(self.name, kwargs=self.given | instead)

    @property
    def is_of_a_case(self):
        return self.route.startswith("cases/")

    @property
    def is_an_act(self):
        return hasattr(self.page, "act")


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
    special |= dict.fromkeys(ON_A_DISCHARGE, "discharge") | {"approved_plan": "building"}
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
        given = {name: known[name] for name in parameters}
        page = getattr(entry.callback, "view_class", None)
        admits = ADMITS[entry.name] if admits is None else admits
        yield Address(entry.name, route, given, admits, page)
