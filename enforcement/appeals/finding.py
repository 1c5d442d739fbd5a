"""Which decisions a person may pick to appeal, and finding them with no access to the case."""

import re

from django.db.models import Q, QuerySet

from casework.cases.models import Case, Party
from casework.decisions.models import Decision
from casework.notices.models import Notice
from casework.people.models import Role, User
from enforcement.orders.models import Kind
from enforcement.violations.models import Violation

MOST_FOUND = 50
SHORTEST_SEARCH = 3


def appealable() -> QuerySet[Decision]:
    standing = Decision.objects.filter(heard_by=Role.ZONING_BOARD, voided_on=None)
    return standing.exclude(on_appeal=Decision.OnAppeal.REVERSED)


def made_known() -> QuerySet[Decision]:
    """Those whose title and date anyone with an account may learn."""
    held = Notice.objects.standing().exclude(hold="").exclude(decision=None).values("decision")
    unproven = Violation.objects.filter(Q(state=Violation.State.SUSPECTED) | Q(cited_on=None))
    posted = Q(code=Kind.STOP_WORK.code)  # Its placard is there for anyone to read.
    return appealable().exclude(pk__in=held).filter(posted | ~Q(case__in=unproven.values("pk")))


def open_to(user: User) -> QuerySet[Decision]:
    if user.works_for_town:
        return appealable()
    own = Party.objects.current().filter(user=user).values("case")
    return appealable().filter(Q(case__in=own) | Q(pk__in=made_known().values("pk")))


def search(user: User, words: str) -> list[Decision]:
    """By a case's number, address or parcel. A name finds nothing, so none is given away."""
    if len(words.strip()) < SHORTEST_SEARCH:
        return []
    cases = Case.objects.filed().matching(words.replace(",", " "))
    for word in words.casefold().replace("-", "").replace(",", " ").split():
        spelled = "-?".join(map(re.escape, word))
        cases = cases.filter(
            Q(number__iregex=spelled)
            | Q(address__iregex=spelled)
            | Q(parcels__number__iregex=spelled)
        )
    found = open_to(user).filter(case__in=cases.values("pk")).select_related("case")
    return list(found.order_by("-decided_on", "-pk")[:MOST_FOUND])
