from casework.cases.chores import Chore, Desk
from casework.people.models import Role
from enforcement.appeals.models import Appeal
from enforcement.appeals.views.acts import Match


def to_do(desk: Desk) -> list[Chore]:
    chores, appeals = [], Appeal.objects.all()
    if Role.CLERK in desk.powers:
        # Until it is matched, the stay that the law gives it shows on no case.
        unmatched = appeals.filter(state__in=Appeal.PENDING, matched_on=None).exclude(described="")
        text = "Match the appeal to its decision"
        chores += [Chore(appeal, text, Match.url(appeal), urgent=True) for appeal in unmatched]
    if Role.DIRECTOR in desk.powers:
        text = "Carry out the board's decision, and record how"
        chores += [Chore(appeal, text, urgent=True) for appeal in appeals.filter(to_carry_out=True)]
    return chores
