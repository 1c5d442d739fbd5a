"""Who follows a case online. This works on drafts too, which have no history to write."""

from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.template.loader import render_to_string
from django.utils import timezone

from casework.acts import Act, acting_on, first_use
from casework.cases.models import Case, CaseInvitation, Party, party_to
from casework.notices import outbox
from casework.people.models import Role, User
from casework.refusals import Refused

MANAGED_BY = frozenset({Role.APPLICANT, Role.CLERK})
# The portal sends these e-mails in the Town's name, at the word of anyone with an account.
MOST_INVITATIONS_A_DAY = 30


def manages(case: Case, user: User) -> bool:
    """An appeal's people are the appellant's to choose, and not the other side's."""
    own = case.parties.current().filter(user=user) if case.pk in party_to(user) else ()
    opposes = bool(own) and all(party.stands_apart for party in own)
    return bool(case.roles_of(user) & MANAGED_BY) and case.has_addressee and not opposes


def _check_manages(act: Act) -> None:
    if not manages(act.case, act.officer):
        raise PermissionDenied


def _record(act: Act, code: str, summary: str) -> None:
    if not act.case.is_draft:
        act.record(code, summary)


def invite(case: Case, user: User, *, email: str, role: str, key: UUID | None = None) -> None:
    with acting_on(case, user) as act:
        _check_manages(act)
        if not first_use(key):
            return
        email = email.lower()
        if case.parties.current().filter(user__email=email).exists():
            raise Refused(f"{email} is already on this {case.kind}.", "email")
        if role in Party.LEADS and case.addressee.user:
            raise Refused(_has_account(role), "role")
        sent_today = CaseInvitation.objects.filter(invited_by=user, invited_at__date=act.today)
        if sent_today.count() >= MOST_INVITATIONS_A_DAY:
            raise Refused("You have sent as many invitations as one day allows.")
        send_invitation(act, email, role)


def _has_account(role: str) -> str:
    return f"The {Party.Role(role).label.lower()} already has an account."


def send_invitation(act: Act, email: str, role: str) -> None:
    case = act.case
    case.invitations.filter(email=email, used_at=None).update(used_at=timezone.now())
    invitation = case.invitations.create(email=email, role=role, invited_by=act.actor)
    link = settings.SITE_URL + invitation.get_absolute_url()
    context = {"invitation": invitation, "case": case, "law": case.law, "link": link}
    body = render_to_string("emails/case_invitation.txt", context)
    subject = f"You are invited to a stormwater {case.kind}"
    outbox.queue(email, subject, body, case=None if case.is_draft else case)
    _record(act, "party.invited", f"Invited {invitation}.")


def cancel_invitation(invitation: CaseInvitation, user: User) -> None:
    with acting_on(invitation.case, user) as act:
        _check_manages(act)
        if act.case.invitations.filter(pk=invitation.pk, used_at=None).update(
            used_at=timezone.now()
        ):
            _record(act, "party.uninvited", f"Canceled the invitation to {invitation}.")


def accept(invitation: CaseInvitation, user: User) -> None:
    with acting_on(invitation.case, user) as act:
        invitation.refresh_from_db()
        if not invitation.is_open:
            raise Refused("This invitation has been used or has expired. Ask for a new one.")
        if user.email != invitation.email:
            raise Refused(f"This invitation is for {invitation.email}. Sign in with that address.")
        invitation.used_at = timezone.now()
        invitation.save()

        parties = act.case.parties
        if invitation.role in Party.LEADS:
            if not parties.current().filter(role=invitation.role, user=None).update(user=user):
                raise Refused(_has_account(invitation.role))
        else:
            parties.create(role=invitation.role, user=user, name=user.name, email=user.email)
        act.case.reindex()
        _record(act, "party.joined", f"Joined as {invitation.get_role_display().lower()}.")
    if invitation.role == Party.Role.RESPONSIBLE:
        _join_the_rest(user)


def _join_the_rest(user: User) -> None:
    """One invitation serves for a permit, its agreement and each of its practices."""
    theirs = {"role": Party.Role.RESPONSIBLE, "email__iexact": user.email, "takes_email": True}
    for party in Party.objects.current().filter(user=None, **theirs):
        with acting_on(party.case, user) as act:
            if act.case.parties.current().filter(pk=party.pk, user=None).update(user=user):
                act.record("party.joined", "Joined as responsible party.")


def remove(party: Party, user: User) -> None:
    """End someone's access. The row stays, to show who was on the case when."""
    with acting_on(party.case, user) as act:
        _check_manages(act)
        if not party.is_removable:
            raise Refused(f"The {party.get_role_display().lower()} cannot be removed.")
        if act.case.parties.current().filter(pk=party.pk).update(until=act.today):
            _record(act, "party.removed", f"Removed {party}.")
