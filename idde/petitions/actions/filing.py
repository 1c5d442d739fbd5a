"""Taking a decision to the Town Board, online or on paper."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from django.db.models import QuerySet

from casework.acts import Act, official_act
from casework.cases.models import CaseLink, Party
from casework.cases.succession import Successor
from casework.decisions.models import Decision, Stay
from casework.documents.models import Document, Upload
from casework.notices.models import Notice
from casework.people.models import Role, User
from casework.refusals import Refused
from idde.discharges.models import Discharge
from idde.petitions import parties, timeliness
from idde.petitions.models import NAMES, Petition, contest_of
from standards.wording import long_date

PARTY_OR_CLERK = {Role.APPLICANT, Role.CLERK}


def contestable(discharge: Discharge) -> QuerySet[Decision]:
    """Once served: however late it is, and whether or not the discharge has closed."""
    standing = discharge.decisions.filter(code__in=NAMES, voided_on=None)
    standing = standing.exclude(notices__in=discharge.notices.held(Notice.Hold.MAILING))
    return standing.exclude(on_appeal=Decision.OnAppeal.REVERSED)


def speaks_for(discharge: Discharge, user: User) -> Party | None:
    """An owner files in their own name. Anyone else on the case files for its party."""
    own = discharge.parties.current().filter(user=user, role=Party.Role.OWNER).first()
    return own or parties.party_to(discharge)


def earlier(decision: Decision, who: Party) -> Petition | None:
    """Each person is heard once, because the board's decision is final."""
    for petition in decision.petitions.exclude(state=Petition.State.WITHDRAWN):
        filer = petition.addressee
        same_account = who.user_id and who.user_id == filer.user_id
        if same_account or who.full_name.casefold() == filer.full_name.casefold():
            return petition
    return None


def open_to(discharge: Discharge, user: User) -> list[Decision]:
    """What this party may still contest online."""
    who = speaks_for(discharge, user)
    return [
        decision
        for decision in contestable(discharge)
        if who and not earlier(decision, who) and contest_of(decision).is_offered_to(decision, who)
    ]


def refuse_if_repeated(decision: Decision, who: Party) -> None:
    if first := earlier(decision, who):
        how = "It is pending." if first.is_pending else "The decision on it is final."
        raise Refused(f"{who.full_name} has already contested this, in {first.number}. {how}")


@official_act(by=PARTY_OR_CLERK, when=lambda discharge: contestable(discharge).exists())
def file_petition(
    discharge: Discharge,
    act: Act,
    *,
    decision: Decision,
    grounds: str,
    relief: str,
    uploads: Sequence[Upload] = (),
    received_on: date | None = None,
    petitioner: Successor | None = None,
) -> None:
    """Only the board may turn a late one away. A clerk names any `petitioner` but the party."""
    standing = contestable(discharge).filter(pk=decision.pk).first()
    if standing is None:
        raise Refused("That no longer stands, so there is nothing to contest.", "decision")
    on = act.arrival(received_on, not_before=standing.decided_on)
    for name, words in (("grounds", grounds), ("relief", relief)):
        if not words.strip():
            raise Refused("This cannot be left blank.", name)
    if petitioner and received_on is None:
        raise Refused("Only the clerk can enter one for someone else.")
    who = speaks_for(discharge, act.officer)
    if petitioner:
        who = Party(user=petitioner.account, **asdict(petitioner))
    if who is None:
        raise Refused("Say who it is from.", "name")
    if who.user == act.actor and received_on:
        raise Refused("It is your own, so another clerk must enter it.", "email")
    refuse_if_repeated(standing, who)

    petition = Petition(
        kind="petition",
        state=Petition.State.FILED,
        title=NAMES[standing.code].title,
        concerns=discharge,
        decision=standing,
        grounds=grounds,
        relief=relief,
        on_paper=received_on is not None,
    )
    _open(petition, who, on)
    _acknowledge(petition, act.on(petition), uploads, on)
    hold(petition, act)
    petition.save()


def _open(petition: Petition, who: Party, on: date) -> None:
    discharge = petition.concerns
    party = parties.party_to(discharge)
    petition.by_party = party is not None and who.full_name.casefold() == party.full_name.casefold()
    petition.by_mail = who.user is None or (who == party and discharge.by_mail)
    petition.address, petition.profile = discharge.address, discharge.profile
    petition.take_number(on)
    petition.save()
    petition.parcels.set(discharge.parcels.in_force())
    petition.links_out.create(relation=CaseLink.Relation.PETITION, target=discharge)
    petition.parties.create(
        role=Party.Role.APPLICANT,
        user=who.user,
        takes_email=who.takes_email,
        since=on,
        **who.details(),
    )
    petition.admit_parties_of(discharge, on)


def _acknowledge(petition: Petition, act: Act, uploads: Sequence[Upload], on: date) -> None:
    noun, late = petition.noun, timeliness.lateness(petition)
    exhibits = act.file(uploads, Document.Purpose.EVIDENCE, dated=on)
    petition.exhibits.set(exhibits)
    act.record(
        "petition.filed",
        f"{noun.capitalize()} received{' on paper' if petition.on_paper else ''}.",
        on=on,
        grounds=petition.grounds,
        relief=petition.relief,
        documents=[exhibit.fingerprint() for exhibit in exhibits],
    )
    brought = f"{petition.addressee.full_name} filed {petition.number}: {petition.title}."
    act.on(petition.concerns).record("petition.brought", brought, on=on)
    timeliness.start_hearing_period(petition, act)
    parties.write(
        petition,
        act,
        "petition_receipt",
        f"Receipt: {noun} filed",
        f"We received the {noun} on {long_date(on)}. You will get notice of the hearing.",
        exhibits=exhibits,
        late=late,
    )
    due = f"It must be heard by {long_date(petition.hearing_deadline.due_on)}."
    act.email_staff(f"New {noun}", f"{brought} {due} {late}".strip(), Role.CLERK, Role.REVIEWER)


def hold(petition: Petition, act: Act) -> None:
    """Stay the decision from the day of receipt. `act` is on the locked discharge."""
    Stay.objects.update_or_create(
        decision=petition.decision,
        appeal=petition,
        defaults={"since": petition.filed_on, "ended_on": None},
    )
    assert isinstance(act.case, Discharge)
    petition.contest.filed(act.case, act, petition.decision)
