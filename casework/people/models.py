from __future__ import annotations

import secrets
from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from casework.remembering import remembered


class Role(models.TextChoices):
    """Each is a Django group, except APPLICANT: that is held on a case by being a party to it."""

    APPLICANT = "applicant"
    REVIEWER = "reviewer"
    DIRECTOR = "director"
    CLERK = "clerk"
    ZONING_BOARD = "zoning_board", "Appeals board member"
    TOWN_BOARD = "town_board", "Governing board member"


ROLES = frozenset(Role.values)
STAFF = frozenset({Role.REVIEWER, Role.DIRECTOR, Role.CLERK})


class Users(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> User:
        user = self.model(email=email.lower(), **fields)
        user.set_password(password)
        user.save()
        return user

    def holding(self, *roles: Role) -> models.QuerySet[User]:
        """Active holders of any of the roles. Today's designee counts as a Director."""
        holds = models.Q(groups__name__in=roles)
        if Role.DIRECTOR in roles:
            holds |= models.Q(pk__in=Designation.objects.in_force().values("designee"))
        return self.filter(holds, is_active=True).distinct()


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField("e-mail", unique=True)
    name = models.CharField(max_length=150)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)
    session_epoch = models.PositiveIntegerField(default=0, help_text="Raised to end every session.")

    objects: ClassVar[Users] = Users()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name or self.email

    def get_session_auth_hash(self) -> str:
        """Django ends a session when this changes, as it does with the password."""
        of_password = super().get_session_auth_hash()
        return f"{of_password}:{self.session_epoch}" if self.session_epoch else of_password

    @remembered
    def roles(self) -> frozenset[Role]:
        return frozenset(Role(group.name) for group in self.groups.all() if group.name in ROLES)

    @remembered
    def powers(self) -> frozenset[Role]:
        """The staff roles that this person may act in today, on cases that are not their own.

        A Director may do whatever a reviewer or a clerk may, and so may a designee (§ 266-1C).
        """
        if not self.is_active:
            return frozenset()
        roles = self.roles()
        if Role.DIRECTOR in roles or self.designations.in_force().exists():
            return STAFF
        return roles & STAFF

    @cached_property
    def works_for_town(self) -> bool:
        return bool(self.powers())

    @cached_property
    def is_director(self) -> bool:
        """People and settings are the Director's alone: a designee does not manage them."""
        return Role.DIRECTOR in self.roles()


class Designations(models.QuerySet["Designation"]):
    def in_force(self) -> Self:
        today = timezone.localdate()
        return self.filter(starts_on__lte=today, ends_on__gte=today, revoked_at=None)


class Designation(models.Model):
    """Someone who decides in the Director's place between two dates, both included."""

    designee = models.ForeignKey(User, models.PROTECT, related_name="designations")
    named_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    starts_on = models.DateField()
    ends_on = models.DateField()
    revoked_at = models.DateTimeField(null=True, blank=True)

    objects = Designations.as_manager()

    class Meta:
        ordering = ["starts_on"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(ends_on__gte=models.F("starts_on")),
                name="designation_ends_after_it_starts",
            )
        ]

    def __str__(self) -> str:
        return f"{self.designee}, {self.starts_on} to {self.ends_on}"


def new_token() -> str:
    return secrets.token_urlsafe(32)


class Invitation(models.Model):
    """A link that works once, for the person at one e-mail address."""

    LIFETIME = timedelta(days=14)

    token = models.CharField(max_length=64, unique=True, default=new_token)
    email = models.EmailField()
    invited_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    invited_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def is_open(self) -> bool:
        return self.used_at is None and timezone.now() < self.invited_at + self.LIFETIME


class StaffInvitation(Invitation):
    """One with no address and no inviter is the set-up link that makes the first Director."""

    roles = models.JSONField()

    def __str__(self) -> str:
        return self.email or "The set-up link"
