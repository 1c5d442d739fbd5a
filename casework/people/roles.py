"""Who holds which role, and who decides in the Director's place."""

from collections.abc import Iterable
from datetime import date
from uuid import UUID

from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.utils import timezone

from casework.acts import first_use
from casework.people import sessions
from casework.people.models import STAFF, Designation, Role, StaffInvitation, User
from casework.refusals import Refused
from casework.town.changes import Change, changing
from casework.town.law import current_law
from casework.town.models import Topic
from standards.wording import in_a_row, long_date


def titles() -> dict[str, str]:
    """The roles that the Director gives out, by the names that the profile uses."""
    law = current_law()
    return {
        Role.DIRECTOR: law.town.director_title,
        Role.REVIEWER: "Reviewer",
        Role.CLERK: "Clerk",
        Role.ZONING_BOARD: f"{law.appeals.body} member",
        Role.TOWN_BOARD: f"{law.town.body} Board member",
    }


def in_words(roles: Iterable[str]) -> str:
    held = set(roles)
    return in_a_row(title for role, title in titles().items() if role in held)


def checked(roles: Iterable[str]) -> set[Role]:
    chosen = set(roles)
    if not chosen <= set(titles()):
        raise Refused("Choose from the roles in the list.", "roles")
    return {Role(role) for role in chosen}


def holders(*roles: str) -> QuerySet[User]:
    """Active people who hold one of the roles in their own right, and not as a designee."""
    return User.objects.filter(is_active=True, groups__name__in=roles).distinct()


def possible_designees() -> QuerySet[User]:
    return holders(*STAFF).exclude(pk__in=holders(Role.DIRECTOR))


def standing_designations() -> QuerySet[Designation]:
    """Those in force and those still to come."""
    return Designation.objects.filter(revoked_at=None, ends_on__gte=timezone.localdate())


def grant(person: User, roles: Iterable[str]) -> None:
    person.groups.add(*Group.objects.filter(name__in=list(roles)))


def set_roles(director: User, person: User, *, roles: Iterable[str]) -> None:
    """Change the roles of someone who has one. With none left, they keep an ordinary account.

    The loss of any role ends their sessions and tokens.
    """
    with changing(Topic.PEOPLE, director) as change:
        person.refresh_from_db()
        before, after = person.roles(), checked(roles)
        if before == after:
            return
        if not before:
            raise Refused(f"{person} no longer has a role. Send a new invitation.")
        if Role.DIRECTOR in before - after:
            if not holders(Role.DIRECTOR).exclude(pk=person.pk).exists():
                title = titles()[Role.DIRECTOR]
                raise Refused(
                    f"{person} is the only {title}. Give that role to someone else first.", "roles"
                )
            _cancel_invitations_sent_by(person, change)

        person.groups.remove(*Group.objects.filter(name__in=before - after))
        grant(person, after)
        if before - after:
            sessions.end_access(person, by=director)
        now = f"is now {in_words(after)}" if after else "no longer has a role"
        change.record(f"{person} ({person.email}) was {in_words(before)}, and {now}.")
        if not after & STAFF and standing_designations().filter(designee=person).update(
            revoked_at=timezone.now()
        ):
            change.record(f"Revoked the designation of {person}, who is no longer on the staff.")


def _cancel_invitations_sent_by(former_director: User, change: Change) -> None:
    """Whoever sent an invitation has seen its link, and could come back in by it."""
    for invitation in StaffInvitation.objects.filter(invited_by=former_director, used_at=None):
        if invitation.is_open:
            invitation.used_at = timezone.now()
            invitation.save()
            change.record(f"Canceled the invitation that {former_director} sent to {invitation}.")


def name_designee(
    director: User, *, designee: User, starts_on: date, ends_on: date, key: UUID | None = None
) -> None:
    """Let a staff member decide in the Director's place between two dates, both included."""
    with changing(Topic.PEOPLE, director) as change:
        if not first_use(key):
            return
        if designee not in possible_designees():
            raise Refused("Choose a reviewer or a clerk.", "designee")
        if starts_on < change.today:
            raise Refused("A designation cannot start in the past.", "starts_on")
        if ends_on < starts_on:
            raise Refused("The last day cannot be before the first.", "ends_on")
        overlapping = standing_designations().filter(starts_on__lte=ends_on, ends_on__gte=starts_on)
        if earlier := overlapping.filter(designee=designee).first():
            raise Refused(
                f"{designee} is already the designee {_dates(earlier)}. "
                "Revoke that first, or choose other dates.",
                "starts_on",
            )
        designation = Designation.objects.create(
            designee=designee, named_by=director, starts_on=starts_on, ends_on=ends_on
        )
        section = current_law().sections.designee
        change.record(f"Named {designee} as designee {_dates(designation)} ({section}).")


def revoke_designation(director: User, designation: Designation) -> None:
    with changing(Topic.PEOPLE, director) as change:
        if standing_designations().filter(pk=designation.pk).update(revoked_at=timezone.now()):
            change.record(
                f"Revoked the designation of {designation.designee} {_dates(designation)}."
            )


def _dates(designation: Designation) -> str:
    return f"from {long_date(designation.starts_on)}, through {long_date(designation.ends_on)}"
