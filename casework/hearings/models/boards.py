"""A board and its roster."""

from __future__ import annotations

from typing import Any

from django.db import models
from django.urls import reverse

from casework.people.models import Role, User
from casework.town.law import current_law
from standards import hearings

BOARDS = (Role.ZONING_BOARD, Role.TOWN_BOARD)


class Board(models.Model):
    role = models.CharField(
        max_length=20, unique=True, help_text="What its members' accounts hold."
    )
    name = models.CharField(max_length=100)
    seats = models.PositiveSmallIntegerField()
    place = models.CharField(max_length=200, blank=True)
    newspaper = models.CharField(max_length=100, blank=True)
    notice_class = models.PositiveSmallIntegerField(help_text="The number of insertions.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("board_docket", args=[self.role])

    @classmethod
    def of(cls, role: str) -> Board:
        """The profile seeds a board when it is first needed, and the clerk keeps it from then."""
        law = current_law()
        seed = {"name": law.discharge.board, "seats": law.appeals.members, "notice_class": 0}
        if role == Role.ZONING_BOARD:
            seed |= {"name": law.appeals.body, "notice_class": law.appeals.notice_class}
        return cls.objects.get_or_create(role=role, defaults=seed)[0]

    @property
    def hears_zoning(self) -> bool:
        """State zoning law gives such a board its alternates and its notice in the newspaper."""
        return self.role == Role.ZONING_BOARD

    @property
    def quorum(self) -> int:
        return hearings.majority_of(self.seats)

    def seats_user(self, user: Any) -> bool:
        return user.is_authenticated and self.role in user.roles()

    def opens_to(self, user: Any) -> bool:
        """Whether this person may read its briefs, packets, minutes and unsigned decisions."""
        return user.is_authenticated and (user.works_for_town or self.seats_user(user))


class Office(models.TextChoices):
    CHAIR = "chair"
    MEMBER = "member"
    ALTERNATE = "alternate"


class Member(models.Model):
    board = models.ForeignKey(Board, models.PROTECT, related_name="members")
    name = models.CharField(max_length=150)
    office = models.CharField(max_length=20, choices=Office)
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    serving = models.BooleanField(default=True)

    class Meta:
        ordering = [
            models.Case(
                models.When(office="chair", then=0), models.When(office="member", then=1), default=2
            ),
            "name",
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_alternate(self) -> bool:
        return self.office == Office.ALTERNATE
