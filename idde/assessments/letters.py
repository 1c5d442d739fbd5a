"""Letters about the Town's costs go to whoever owes them, who may be no party to the case."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from casework.acts import Act
from casework.cases.investigation import disclose
from casework.cases.models import ContactDetails
from casework.land.models import Ownership
from casework.land.owners import owner_of
from casework.notices import service
from casework.notices.certified import Addressee
from casework.notices.models import Delivery, Notice
from enforcement.recovery.letters import identity
from idde.assessments.models import Assessment, Bill


def write(
    act: Act,
    bill: Bill,
    kind: str,
    title: str,
    summary: str,
    *,
    to: ContactDetails | None = None,
    hold: str = "",
    **context: Any,
) -> Notice:
    """Always on paper, because a lien may rest on it. The responsible party gets a copy."""
    discharge: Any = act.case
    disclose(discharge, act)
    to, party = to or bill, discharge.addressee
    copies = [party] if identity(party) != identity(to) else []
    context |= {"bill": bill, "to": Addressee.of(to), "copies": copies, "officer": act.actor}
    decision = bill.decision if hold else None
    fields = {"title": title, "summary": summary, "dated": act.today, "decision": decision}
    notice = service.compose(discharge, kind, context, hold=hold, **fields)

    for person in (to, *(copies if discharge.by_mail else ())):
        name = person.full_name[:254]
        notice.deliveries.create(name=name, address=person.address, method=Delivery.Method.MAIL)
    if not hold:
        send_emails(act, notice, to)
    act.outcome.notices.append(notice)
    return notice


def send_emails(act: Act, notice: Notice, to: ContactDetails | None) -> None:
    """For a letter that waits for its mailing, call this then, when its dates are known."""
    service.address_emails(notice)
    wanted = isinstance(to, Ownership) and to.takes_email
    if to and wanted and not notice.deliveries.filter(address__iexact=to.email).exists():
        notice.deliveries.create(name=to.name, address=to.email, method=Delivery.Method.EMAIL)
    service.release(notice, act.today)


def tell_owners(
    act: Act, assessments: Iterable[Assessment], kind: str, title: str, summary: str, **context: Any
) -> None:
    """One letter to each of today's owners of record, about the assessments on their land."""
    owners: dict[tuple[str, ...], ContactDetails] = {}
    theirs: dict[tuple[str, ...], list[Assessment]] = defaultdict(list)
    for assessment in assessments:
        for parcel in assessment.parcels_now:
            owner = owner_of(parcel) or assessment.bill
            if owner is assessment.bill:
                act.warn(f"Parcel {parcel} has no owner of record. This goes to {owner.full_name}.")
            owners.setdefault(identity(owner), owner)
            if assessment not in theirs[identity(owner)]:
                theirs[identity(owner)].append(assessment)
    for key, own in theirs.items():
        to, bill = owners[key], own[0].bill
        letter = write(act, bill, kind, title, summary, to=to, assessments=own, **context)
        letter.assessments.add(*own)
