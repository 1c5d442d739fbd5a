"""Who must maintain a practice, and how that passes on (§§ 266-9D(6), 266-11A)."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.cases.models import Case, Party
from casework.cases.succession import Successor, offer_an_account, pass_to
from casework.deadlines.models import Deadline
from casework.documents.models import Document, Upload
from casework.inspections.actions.corrections import outstanding
from casework.land.owners import buyer_of
from casework.notices import service
from casework.parcels.models import Parcel
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.models import Town
from permits.agreements.models import Agreement
from permits.maintenance import schedule
from permits.maintenance.links import Link
from permits.maintenance.models import Keeper, Practice


def the_town(case: Case) -> Successor:
    town = Town.get()
    return Successor(case.law.town.name, town.address, town.department, town.phone)


def tell_of_duties(practice: Practice, act: Act, former: Party | None = None) -> None:
    link = Link.to(practice, act.today)
    act.notify(
        "duties",
        "Your duty to maintain a stormwater practice",
        f"You are responsible for maintaining {practice.name}. The letter says what is due, and "
        f"when.\n\n{link.invitation}",
        former=former,
        duties=schedule.owed_by_party(practice),
        owed=outstanding(practice),
        link=link,
    )


@official_act(by=Role.DIRECTOR, when=lambda practice: practice.is_working)
def hand_over(
    practice: Practice,
    act: Act,
    *,
    maintained_by: Keeper,
    on: date,
    reason: str,
    successor: Successor | None = None,
    others: Sequence[Practice] = (),
    uploads: Sequence[Upload] = (),
) -> None:
    """Pass this practice, and any of its siblings, to an owner, an association or the Town."""
    if (party := the_town(practice) if maintained_by == Keeper.TOWN else successor) is None:
        raise Refused("Name the new responsible party.", "maintained_by")
    if on > act.today:
        raise Refused("Enter a handover on or after the day that it takes effect.", "on")
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=act.true_date(on, "on"))
    if maintained_by == practice.maintained_by and _is(practice.addressee, party):
        raise Refused(f"{party.name} is already the responsible party.", "name")
    _pass(practice, act, party, maintained_by, on, reason)
    for sibling in (other for other in others if other in practice.siblings):
        with act.also(sibling) as (other, on_other):
            if Role.APPLICANT in other.roles_of(act.officer):
                raise Refused(f"You are a party to {other.number}.", "others")
            _pass(other, on_other, party, maintained_by, on, reason)
    _follow_through(practice, act, party, on)
    offer_an_account(act)


def _is(party: Party, successor: Successor) -> bool:
    given = (successor.name, successor.organization, successor.address, successor.email)
    return (party.name, party.organization, party.address, party.email) == given


def _pass(
    practice: Practice, act: Act, successor: Successor, keeper: Keeper, on: date, reason: str
) -> None:
    if not practice.is_towns_own:
        service.drop_unmailed(practice, schedule.REMINDER, act.today)
        act.notify(
            "duties_ended",
            "Maintenance has passed to another",
            f"{successor.organization or successor.name} is now responsible for maintaining "
            f"{practice.name}.",
            successor=successor,
            on=on,
        )
    former = pass_to(act, successor, on, reason)
    practice.maintained_by = keeper
    practice.by_mail &= not practice.is_towns_own
    owed_by = Deadline.OwedBy.TOWN if practice.is_towns_own else Deadline.OwedBy.PARTY
    Deadline.objects.filter(correction__in=outstanding(practice)).update(owed_by=owed_by)
    practice.save()
    schedule.keep(practice, act)
    if not practice.is_towns_own:
        tell_of_duties(practice, act, former)


def _follow_through(practice: Practice, act: Act, successor: Successor, on: date) -> None:
    """The agreement goes with the last of its practices, and the guarantee can then be released."""
    if agreement := practice.standing_agreement:
        parties = [
            other.addressee
            for other in Practice.objects.working().filter(under_agreement=agreement)
        ]
        if all(_is(party, successor) for party in parties):
            for case in (agreement, *agreement.amendments.exclude(state=Agreement.State.CANCELED)):
                _pass_agreement(
                    case, act, successor, on, "It follows the practices that it covers."
                )
    weigh_handover(practice, act)


def weigh_handover(practice: Practice, act: Act) -> None:
    """Tell the permit whether its holder still maintains anything (§ 266-12B(2))."""
    if practice.under_permit is None:
        return
    with act.also(practice.under_permit) as (permit, on_permit):
        parties = [built.addressee for built in permit.built.working()]
        passed = all(party.full_name != permit.addressee.full_name for party in parties)
        on = max((party.since for party in parties), default=act.today) if passed else None
        if bool(on) != bool(permit.maintenance_handed_over_on):
            permit.maintenance_handed_over_on = on
            what = "no longer maintains any practice" if on else "maintains a practice again"
            on_permit.record("permit.handed_over", f"The holder {what}.", on=on)


def _pass_agreement(
    agreement: Agreement, act: Act, successor: Successor, on: date, reason: str
) -> None:
    with act.also(agreement) as (agreement, own):
        if not _is(agreement.addressee, successor):
            pass_to(own, successor, max(on, agreement.addressee.since), reason)


def land_sold(practice: Practice, act: Act, parcel: Parcel, owner: Successor, on: date) -> None:
    """The duty runs with the land that the practice sits on."""
    if not practice.is_working or practice.maintained_by != Keeper.OWNER:
        return
    if practice.sits_on is None:
        act.warn(
            f"{practice.number} stays with {practice.addressee.name}, because its record does not "
            "say which parcel it sits on."
        )
    elif practice.sits_on == parcel and not _is(practice.addressee, owner):
        since = max(on, practice.addressee.since)  # The deed may be older than this record.
        _pass(practice, act, owner, Keeper.OWNER, since, f"They now own parcel {parcel}.")
        _follow_through(practice, act, owner, since)
        offer_an_account(act)


def follow_earlier_sale(practice: Practice, act: Act) -> None:
    """The land may have been sold before the record knew that the practice sits on it."""
    parcel, began = practice.sits_on, (practice.under_permit or practice).filed_on
    buyer = buyer_of([parcel], began) if parcel else None
    if parcel and buyer and not practice.addressee.goes_by(buyer.name, buyer.organization):
        land_sold(practice, act, parcel, buyer.as_successor, buyer.since or act.today)


def bound_land_sold(
    agreement: Agreement, act: Act, parcel: Parcel, owner: Successor, on: date
) -> None:
    """One with practices follows them. Until then, a recorded one follows its only parcel."""
    original = agreement.amends or agreement
    alone = original.parcels.in_force() == [parcel] and not original.built.exists()
    if alone and original.is_recorded and not _is(agreement.addressee, owner):
        since = max(on, agreement.addressee.since)
        former = pass_to(act, owner, since, f"They now own parcel {parcel}.")
        if agreement == original:
            act.notify(
                "bound_by_agreement",
                "The maintenance agreement binds the new owner",
                "A recorded stormwater maintenance agreement binds this land, and passes with it.",
                copies=[former],
                parcel=parcel,
            )


def renumbered(
    practice: Practice, act: Act, retired: Sequence[Parcel], successors: Sequence[Parcel], on: date
) -> None:
    if practice.sits_on not in retired:
        return
    practice.sits_on = successors[0] if len(successors) == 1 else None
    if practice.sits_on is None and practice.is_working:
        act.warn(
            f"Say which of the new parcels {practice} sits on, so that its duties follow a sale."
        )
