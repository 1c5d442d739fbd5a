"""Bringing an appeal or asking for a variance, online or on paper (§ 266-15B)."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from casework.acts import Act, first_use
from casework.cases.models import Case, CaseLink, Party
from casework.cases.succession import Successor
from casework.decisions.models import Decision, Stay
from casework.documents.models import Document, Upload
from casework.land.fields import on_record
from casework.parcels.models import Parcel
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.town.law import current_law
from enforcement.appeals import finding, parties, timeliness
from enforcement.appeals.models import Appeal, lock_with_permit
from permits.applications.models import Application
from permits.plans import variances
from standards.wording import long_date

UNMATCHED = "Appeal of a decision"


@dataclass(frozen=True)
class Petition:
    """What every filing says.

    With `received_on`, the clerk is entering it from paper. There, no `appellant` means the party
    on the case. Online, the appellant is whoever is signed in.
    """

    appellant: Successor | None
    grievance: str
    grounds: str
    relief: str
    office: str = ""
    by_mail: bool = False
    uploads: Sequence[Upload] = ()
    received_on: date | None = None


def file_appeal(
    user: User, petition: Petition, *, decision: Decision, key: UUID | None = None
) -> Appeal:
    """Appeal a recorded decision. However late it is, only the board may turn it away."""

    def begin() -> Appeal:
        case = lock_with_permit(decision.case)
        if not finding.open_to(user).filter(pk=decision.pk).exists():
            raise Refused("That decision no longer stands, so there is nothing to appeal.")
        mine = decision.appeals.filter(state__in=Appeal.PENDING, parties__user=user)
        for earlier in mine if petition.received_on is None else ():
            if earlier.is_brought_by(user):
                raise Refused(f"You have already appealed this decision, as {earlier.number}.")
        return Appeal(concerns=case, decision=decision, title=title_of(decision))

    return _file(user, petition, begin, key)


def file_described(
    user: User, petition: Petition, *, described: str, address: str, key: UUID | None = None
) -> Appeal:
    """Appeal a decision that the filer cannot find. The filing counts from today regardless."""
    if not described.strip():
        raise Refused("Describe the decision.", "described")
    appeal = Appeal(title=UNMATCHED, described=described, address=address)
    return _file(user, petition, lambda: appeal, key)


def ask_for_variance(
    user: User,
    petition: Petition,
    *,
    section: str,
    standard: str = "",
    application: Application | None = None,
    parcels: Sequence[Parcel] = (),
    address: str = "",
    key: UUID | None = None,
) -> Appeal:
    """Ask to be excused from one section, on an application or on land that has none."""
    if not section.strip():
        raise Refused("Name the section that should be varied.", "section")
    if not (application or parcels):
        raise Refused("Name the land that the variance is for.", "parcels")

    def begin() -> Appeal:
        case = lock_with_permit(application) if application else None
        needed = Role.CLERK if petition.received_on else Role.APPLICANT
        if case and (case.is_draft or needed not in case.roles_of(user)):
            raise PermissionDenied
        same = Appeal.objects.filter(
            state__in=Appeal.PENDING, concerns=case, section=section, relief=petition.relief
        )
        if twin := (same if case else same.filter(address=address)).first():
            raise Refused(f"That variance has already been asked for, as {twin.number}.")
        named = variances.standards(case.law if case else current_law()).get(standard)
        title = f"Variance from {section}" + (f" ({named[0].lower()})" if named else "")
        return Appeal(
            concerns=case, title=title, section=section, standard=standard, address=address
        )

    return _file(user, petition, begin, key, parcels)


def title_of(decision: Decision) -> str:
    return f"Appeal of “{Truncator(decision.title).chars(180)}”"


@transaction.atomic
def _file(
    user: User,
    petition: Petition,
    begin: Callable[[], Appeal],
    key: UUID | None,
    parcels: Sequence[Parcel] = (),
) -> Appeal:
    if not first_use(key):
        if key and (twin := Appeal.objects.filter(uuid=key).first()) and twin.roles_of(user):
            return twin
        raise Refused("This form has already been used. Open it again.")
    appeal = begin()
    land = on_record(parcels, "parcels")
    act = Act(appeal, user, timezone.localdate())
    on = _arrival(appeal, act, petition.received_on)
    for name in ("grievance", "grounds", "relief"):
        if not getattr(petition, name).strip():
            raise Refused("This cannot be left blank.", name)
        setattr(appeal, name, getattr(petition, name))
    appeal.uuid, appeal.kind, appeal.state = key or uuid4(), "appeal", Appeal.State.FILED
    appeal.office, appeal.on_paper = petition.office, petition.received_on is not None
    appeal.take_number(on)
    appeal.save()
    appeal.parcels.set(land)
    _name_appellant(appeal, act, petition.appellant, on)
    appeal.by_mail |= petition.by_mail
    exhibits = act.file(petition.uploads, Document.Purpose.EVIDENCE, dated=on)
    appeal.exhibits.set(exhibits)
    act.record(
        "appeal.filed",
        f"{appeal.noun.capitalize()} filed{' on paper' if appeal.on_paper else ''}.",
        on=on,
        grievance=appeal.grievance,
        grounds=appeal.grounds,
        relief=appeal.relief,
        documents=[exhibit.fingerprint() for exhibit in exhibits],
    )
    if appeal.concerns:
        attach(appeal, act, appeal.concerns)
    summary = f"We have your {appeal.noun}, filed on {long_date(on)}."
    act.notify(
        "appeal_receipt",
        f"Receipt: {appeal.noun} filed",
        f"{summary} You will get notice of the hearing.",
        officer=None,
        exhibits=exhibits,
        late=timeliness.lateness(appeal),
    )
    if appeal.concerns:
        tell_respondent(appeal, act)
    act.email_staff(f"New {appeal.noun}", f"{appeal.appellant} filed: {appeal.title}.", Role.CLERK)
    appeal.reindex()
    appeal.save()
    return appeal.reread()


def _arrival(appeal: Appeal, act: Act, received_on: date | None) -> date:
    if received_on is None:
        return act.today
    case, decision = appeal.concerns, appeal.decision
    if Role.CLERK not in (case.roles_of(act.officer) if case else act.officer.powers()):
        raise PermissionDenied
    earliest = decision.decided_on if decision else case.filed_on if case else None
    return act.true_date(received_on, "received_on", not_before=earliest)


def _name_appellant(appeal: Appeal, act: Act, named: Successor | None, on: date) -> None:
    there = appeal.concerns.parties.current() if appeal.concerns else Party.objects.none()
    if named:
        details = asdict(named)
        account = named.account if appeal.on_paper else act.officer
        appeal.as_party = there.filter(user=account).first() if account else None
        appeal.by_mail = account is None
    elif appeal.on_paper and (lead := there.leading().first()):
        details, account = lead.details() | {"takes_email": lead.takes_email}, lead.user
        appeal.as_party, appeal.by_mail = lead, lead.case.by_mail
    else:
        raise Refused("Say who is filing.", "name")
    appeal.parties.create(role=Party.Role.APPLICANT, user=account, since=on, **details)


def attach(appeal: Appeal, act: Act, case: Case) -> None:
    """Tie the appeal to a locked case and its land. The stay dates from the filing."""
    appeal.concerns, appeal.address = case, case.address
    appeal.parcels.set(case.parcels.in_force())
    appeal.links_out.get_or_create(relation=CaseLink.Relation.APPEAL, target=case)
    summary = f"{appeal.appellant} filed {appeal.number}: {appeal.title}."
    act.on(case).record("appeal.brought", summary, on=appeal.filed_on)
    if appeal.decision:
        assert appeal.filed_on
        Stay.objects.create(decision=appeal.decision, appeal=appeal, since=appeal.filed_on)


def tell_respondent(appeal: Appeal, act: Act) -> None:
    assert appeal.concerns
    appeal.admit_parties_of(appeal.concerns, act.today)
    if parties.respondent(appeal):
        act.on(appeal.concerns.reread()).notify(
            "appeal_notice",
            f"Notice of {appeal.noun} {appeal.number}",
            f"{appeal.appellant} has filed: {appeal.title}. You may answer, and be heard.",
            officer=None,
            filing=appeal,
        )
