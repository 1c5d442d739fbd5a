"""Petitions for tests, made through the same functions that the pages call."""

from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from casework.cases.succession import Successor
from casework.hearings import roster, scheduling
from casework.hearings.figures import Figures
from casework.hearings.models import Board
from casework.people.models import Role
from idde.petitions.actions import ending, filing
from tests.casework.hearings import steps as hearings

SAID = {"grounds": "The drain carries only groundwater.", "relief": "Set it aside."}
OWNER = Successor(name="Olive Example", address="4 Sample Lane\nExampleton, WI 53000")


def filed(decision, user, **said):
    """Online from a party. From the clerk it is on paper, received today unless `received_on`."""
    if user.works_for_town:
        said.setdefault("received_on", timezone.localdate())
    filing.file_petition(decision.case.reread(), user, decision=decision, **SAID | said)
    return decision.petitions.last()


def withdraw(petition, user):
    on_paper = {"received_on": timezone.localdate()} if user.works_for_town else {}
    return ending.withdraw(petition, user, **on_paper)


def board(clerk):
    """Five members, of whom Ada is the chair."""
    found = Board.of(Role.TOWN_BOARD)
    if not found.members.exists():
        for name, office in zip(hearings.NAMES, ["chair", *["member"] * 4], strict=True):
            roster.save_member(found, clerk, name=name, office=office)
    return found


def meeting(clerk, day=None):
    """At 6:30 pm, today unless `day` is given. A second on the same day is a minute later."""
    town_board = board(clerk)
    starts_at = hearings.at(f"{day or timezone.localdate()} 18:30")
    while town_board.meetings.filter(starts_at=starts_at).exists():
        starts_at += timedelta(minutes=1)
    return scheduling.schedule(town_board, clerk, starts_at=starts_at, place="Example Hall")


def heard(petition, clerk):
    """Its item at a meeting today, with every member present."""
    item = petition.hearings.open().first() or hearings.docketed(petition, clerk, meeting(clerk))
    hearings.call_roll(item, clerk)
    return item


def rule(petition, clerk, remedy="uphold", *, amount=None, due_on=None, terms=None):
    """Hear it, vote and file the decision, all today. A protest needs `due_on` unless reversed.

    `remedy` is uphold, modify, reverse, dismiss_late or dismiss_standing.
    """
    if terms is None:
        terms = "As the board stated." if remedy == "modify" else ""
    figures = Figures(None if amount is None else Decimal(amount), due_on)
    words = {"remedy": remedy, "terms": terms, "reasons": "The evidence shows it."}
    hearings.move(heard(petition, clerk), clerk, "yyyyy", figures=figures, **words)
    return hearings.file(petition, clerk)
