"""The holder's side: beginning a modification from the approved plan, and filing it."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.cases.models import CaseLink, Party
from casework.documents.models import Upload
from casework.people.models import Role
from casework.refusals import Refused
from permits.applications import clock, drafting
from permits.applications.actions import filing
from permits.applications.models import Submittal
from permits.applications.models.application import State
from permits.construction.models import Permit
from permits.modifications import amending, snapshots
from permits.modifications.models import Modification
from standards.wording import long_date


@official_act(by=drafting.EDITORS, when=lambda permit: permit.is_open)
def begin(
    permit: Permit,
    act: Act,
    *,
    change: str,
    change_reason: str = "",
    uploads: Sequence[Upload] = (),
    again: Modification | None = None,
) -> None:
    """Open a draft that holds the plan as approved, with the changes of `again` if given."""
    if again and not (again.modifies_id == permit.pk and again.state in drafting.RESUBMITTABLE):
        raise Refused("Only a disapproved or withdrawn modification can be proposed again.")
    amending.fix_older_plan(permit)
    approved, on_paper = amending.approved_plan(permit), _by_clerk(permit, act)
    set_by_town = again or (approved.latest.application if approved.latest else Modification())
    draft = Modification.objects.create(
        kind="modification",
        state=State.DRAFT,
        modifies=permit,
        follows=approved.latest,
        profile=permit.profile,
        title=permit.title,
        address=permit.address,
        on_paper=on_paper,
        **{name: getattr(set_by_town, name) for name in drafting.SET_BY_TOWN},
    )
    _carry_parties(draft, with_accounts=not on_paper)
    copy = draft.submittals.create(on_paper=on_paper, change=change, change_reason=change_reason)
    drafting.name_the_holder(copy)
    parcels: dict[str, dict[str, str]] = {str(parcel): {} for parcel in permit.parcels.in_force()}
    snapshots.restore(copy, approved.snapshot | {"parcels": parcels})
    draft.basis = snapshots.take(copy)
    draft.save()
    if again:
        earlier = snapshots.take(again.submittal)
        snapshots.restore(copy, snapshots.merge(draft.basis, again.basis, earlier))
        draft.links_out.create(relation=CaseLink.Relation.RESUBMISSION, target=again)
    for upload in uploads:
        drafting.attach(copy, upload, [])


def _by_clerk(permit: Permit, act: Act) -> bool:
    return Role.APPLICANT not in permit.roles_of(act.officer)


def _carry_parties(draft: Modification, *, with_accounts: bool = True) -> None:
    """The holder and those who follow the permit online. A paper draft is the clerks' alone."""
    permit = draft.modifies
    holder = permit.addressee
    lead: dict[str, object] = {
        "user": holder.user if with_accounts else None,
        "since": holder.since,
    }
    lead |= {"takes_email": holder.takes_email, **holder.details()}
    draft.parties.update_or_create(role=Party.Role.RESPONSIBLE, defaults=lead)
    if not with_accounts:
        return
    following = permit.parties.current().exclude(user=None)
    gone = permit.parties.exclude(user=None).exclude(user__in=following.values("user"))
    draft.parties.filter(user__in=gone.values("user")).delete()
    for party in following.exclude(user__in=draft.parties.exclude(user=None).values("user")):
        draft.parties.create(role=party.role, user=party.user, **party.details())


def can_propose(modification: Modification) -> bool:
    return modification.is_draft and modification.modifies.is_open


@official_act(by=drafting.EDITORS, when=can_propose)
def propose(modification: Modification, act: Act, *, received_on: date | None = None) -> None:
    """Notify the Town (§ 266-9D(5)). Its time runs from receipt, whenever staff choose review."""
    permit, law = modification.modifies, modification.law
    on = act.arrival(received_on, not_before=permit.filed_on)
    copy = filing.finished_copy(modification, act)
    _carry_parties(modification)
    if not modification.roles_of(act.officer):
        raise Refused(
            f"You are no longer on permit {permit.number}, so you cannot change its plan."
        )
    drafting.name_the_holder(copy)
    modification.propose()
    modification.by_mail, modification.items_complete_on = permit.by_mail, on
    modification.take_number(on)
    modification.save()
    modification.links_out.create(relation=CaseLink.Relation.MODIFICATION, target=permit)
    _carry_judgments(modification)
    act.record("modification.proposed", f"Modification of {permit.number} proposed.", on=on)
    act.on(permit).record(
        "permit.modification_proposed", f"Modification {modification.number} proposed.", on=on
    )
    filing.receive(modification, act, copy, Submittal.Cause.PROPOSAL, on)
    basis = "The modification was received"
    deadline = clock.start(modification, act, on, law.review.period, law.sections.review, basis)
    clock.send_receipt(modification, act)
    text = (
        f"The holder of {permit.number} proposes:\n\n{copy.change}\n\nAccept it as minor, or put "
        f"it through review. The {law.town.body} must answer by {long_date(deadline.due_on)}."
    )
    act.email_staff("Modification proposed", text, Role.REVIEWER)


def _carry_judgments(modification: Modification) -> None:
    """The Director's word on a finding holds for as long as the finding stays the same."""
    if modification.follows is None:
        return
    said = ("standard", "fingerprint", "status", "reason", "officer_id", "made_on")
    for judgment in modification.follows.application.judgments.values(*said):
        modification.judgments.create(**judgment)
