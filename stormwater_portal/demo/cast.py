"""The demo's people, and the office that they work in."""

from collections.abc import Sequence
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group

from casework.cases.succession import Successor
from casework.hearings import roster
from casework.hearings.models import Board, Office
from casework.people.models import Role, User
from casework.town.law import current_law
from casework.town.models import SettingsChange, Topic, Town


def address(account: str) -> str:
    return f"{account}@example.org"


@dataclass(frozen=True)
class Person:
    account: str
    name: str
    organization: str = ""
    street: str = ""
    phone: str = ""
    role: Role | None = None

    @property
    def details(self) -> dict[str, str]:
        return {
            "name": self.name,
            "organization": self.organization,
            "address": f"{self.street}\nExampleton, {current_law().town.state} 00000",
            "phone": f"608-{self.phone}",
            "email": address(self.account) if self.account else "",
        }

    @property
    def as_successor(self) -> Successor:
        return Successor(**self.details, takes_email=bool(self.account))

    @property
    def user(self) -> User:
        return User.objects.get(email=address(self.account))


DIRECTOR = Person("director", "Dana Exampleton", role=Role.DIRECTOR)
REVIEWER = Person("reviewer", "Ravi Sampleson", role=Role.REVIEWER)
CLERK = Person("clerk", "Carmen Mockler", role=Role.CLERK)
ZONING_BOARD = Person("zoningboard", "Zoe Standin", role=Role.ZONING_BOARD)
TOWN_BOARD = Person("townboard", "Theo Placeholder", role=Role.TOWN_BOARD)
APPLICANT = Person(
    "applicant", "Alex Testerman", "Makebelieve Development LLC", "12 Fable Court", "555-0111"
)
NEIGHBOR = Person("neighbor", "Nora Fictor", "", "48 Storybook Lane", "555-0112")
BUILDER = Person("builder", "Blake Figment", "Figment Homes Inc.", "7 Daydream Drive", "555-0113")
GROCER = Person("grocer", "Grace Notreal", "Notreal Properties", "300 Pretend Parkway", "555-0114")
ENGINEER = Person(
    "engineer", "Erin Specimen", "Specimen Civil Engineering", "90 Sample Street", "555-0121"
)
INSTALLER = Person("", "Ian Dummett", "Imaginary Excavating", "5 Mirage Road", "555-0122")
FARMER = Person("", "Walter Yarnspinner", "", "2210 Tall Tale Road", "555-0131")
PASTOR = Person("", "Mae Parable", "Parable Community Church", "61 Legend Lane", "555-0132")
# It has an e-mail address, but never opens an account.
ASSOCIATION = Person(
    "association",
    "Hope Chimera",
    "Wishing Well Homeowners Association",
    "3 Wishing Well Way",
    "555-0133",
)
LAUNDRY = Person("", "Lou Lather", "Tall Tale Laundry", "14 Rinse Road", "555-0141")
GARAGE = Person("", "Gus Gasket", "Phony Auto Body", "77 Mirage Road", "555-0142")
CARPETS = Person("", "Cora Shagg", "Flying Carpet Cleaners", "9 Legend Lane", "555-0143")
DAIRY = Person("", "Colby Curdle", "Moon Cheese Dairy", "9 Whey Way", "555-0144")
FOUNDRY = Person("foundry", "Flo Ingot", "Castaway Foundry", "4 Ladle Lane", "555-0145")

# The rest of the board of appeals, who read their packets on paper.
MEMBERS = ("Milo Madeup", "Fern Fabler", "Otto Ersatz", "Lena Lorem", "Ira Ipsum", "Pia Proxy")
ALTERNATES = ("Una Understudy", "Sid Spare")
SUPERVISORS = ("Tess Token", "Nate Nominal", "Vera Virtual", "Hal Hypothetical")

# Those that the sign-in page offers. The other applicants have accounts only to own their cases.
OFFERED = (APPLICANT, NEIGHBOR, REVIEWER, DIRECTOR, CLERK, ZONING_BOARD, TOWN_BOARD)
ACCOUNTS = frozenset(person.account for person in OFFERED)


def open_accounts() -> None:
    """None has a password, so none is of any use once the Town is not marked as a demo."""
    for person in (*OFFERED, BUILDER, GROCER, ENGINEER):
        user = User.objects.create_user(address(person.account), name=person.name)
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
        if person.role:
            user.groups.add(Group.objects.get(name=person.role))


def furnish_office() -> None:
    """The fees, the time to appeal and the wetland notice stay for the Director to confirm."""
    law, town = current_law(), Town.get()
    town.is_demo = True
    town.address = f"100 Example Plaza\nExampleton, {law.town.state} 00000"
    town.phone = "608-555-0100"
    town.email = address("stormwater")
    town.payment_instructions = (
        "Mail a check or bring it to the office. "
        "This is a demo, so pay nothing: sign in as the clerk and record the payment."
    )
    town.wetland_notice = (
        "This is an invented stand-in, not the notice that the law requires. A real portal "
        f"prints the wording of {law.sections.wetland_notice} here."
    )
    town.save()
    summary = "Confirmed that this is right as it stands."
    for topic in (Topic.CALENDAR, Topic.LETTERHEAD, Topic.PAYMENT):
        SettingsChange.objects.create(topic=topic, summary=summary, made_by=DIRECTOR.user)


def seat_boards() -> None:
    alternates = ALTERNATES[: current_law().appeals.alternates]
    _seat(Board.of(Role.ZONING_BOARD), ZONING_BOARD, MEMBERS, alternates)
    _seat(Board.of(Role.TOWN_BOARD), TOWN_BOARD, SUPERVISORS)


def _seat(
    board: Board, chair: Person, members: Sequence[str], alternates: Sequence[str] = ()
) -> None:
    clerk = CLERK.user
    place, newspaper = "Example Hall, 100 Example Plaza", "The Exampleton Bugle"
    roster.set_particulars(board, clerk, place=place, newspaper=newspaper)
    roster.save_member(board, clerk, name=chair.name, office=Office.CHAIR, user=chair.user)
    for name in members[: board.seats - 1]:
        roster.save_member(board, clerk, name=name, office=Office.MEMBER)
    for name in alternates:
        roster.save_member(board, clerk, name=name, office=Office.ALTERNATE)
