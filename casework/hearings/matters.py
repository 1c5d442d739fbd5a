"""What a board needs to know of a case that it hears. The app that owns the kind registers one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from casework.acts import Act
from casework.cases.models import Case, Party
from casework.documents.models import Document
from casework.hearings.figures import NO_FIGURES, Blanks, Figures
from casework.people.models import Role
from standards.profile import Provision


@dataclass(frozen=True)
class Remedy:
    """Something that the board may move to do."""

    key: str
    motion: str
    result: str
    needs_terms: bool = False
    findings: Sequence[Provision] = ()
    blanks: Blanks = field(default_factory=Blanks)


@dataclass(frozen=True)
class Brief:
    """The item in a few lines. `subject` and `appellant` go on public agendas and notices."""

    subject: str
    appellant: str
    decided: str
    grounds: str
    flags: Sequence[str] = ()
    # What the written decision must say of the matter, so as to stand on its own.
    recitals: Sequence[str] = ()


@dataclass(frozen=True)
class Disposition:
    """A board's written decision, as filed."""

    remedy: Remedy
    filed_on: date
    terms: str = ""
    findings: Sequence[Provision] = ()
    documents: Sequence[Document] = field(default_factory=tuple)
    reasons: str = ""
    figures: Figures = NO_FIGURES


class Matter:
    """Every method that takes an act is called with the case locked."""

    # The role of the members of the board that hears it.
    board: Role

    def __init__(self, case: Any) -> None:
        self.case = case

    @property
    def heading(self) -> str:
        """What stands over the brief's `decided`."""
        return "What was decided"

    @classmethod
    def pending(cls) -> Any:
        """A queryset of the cases of this kind that the board has yet to decide."""
        raise NotImplementedError

    @property
    def is_pending(self) -> bool:
        return self.pending().filter(pk=self.case.pk).exists()

    @property
    def subject(self) -> str:
        return " at ".join(filter(None, (self.case.title, self.case.address)))

    def brought_by(self, lead: Party) -> str:
        """How an agenda names the party who leads the case."""
        return lead.full_name

    def brief(self) -> Brief:
        raise NotImplementedError

    def remedies(self) -> Sequence[Remedy]:
        """The first is what stands if no other motion carries, once the board says so."""
        raise NotImplementedError

    def record(self) -> Sequence[Case]:
        """The cases whose public record goes in the packet, this one first."""
        return [self.case]

    def others_to_notify(self) -> Sequence[Party]:
        """Those who get the notices besides this case's own parties."""
        return []

    def further_review(self) -> str:
        """What the written decision says of going to court."""
        return ""

    def scheduled(self, act: Act, on: date | None) -> None:
        """It is on the agenda of a meeting on that day, or on none."""

    def heard(self, act: Act, on: date | None) -> None:
        """A roll was called. `on` is the first day that a quorum sat on it, if one has."""

    def decided(self, act: Act, disposition: Disposition) -> None:
        """Give effect to the written decision, write to the parties, and start any later period."""
        raise NotImplementedError


# By kind of case.
MATTERS: dict[str, type[Matter]] = {}


def matter_of(case: Case) -> Matter:
    return MATTERS[case.kind](case)
