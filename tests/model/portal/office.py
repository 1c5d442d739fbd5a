"""What every machine's side of the portal shares."""

from django.utils import timezone

from casework.cases.succession import Successor
from casework.deadlines.models import Deadline
from tests import builders
from tests.enforcement.appeals import steps as appeals
from tests.model.witness import Witness

WHY = {"reason": "For the reasons on file."}
NEIGHBOR = Successor("Nell Neighbor", "2 Sample Road\nExampleton, WI")


def today():
    return timezone.localdate()


class Office:
    """Has a method for each act of its `MODEL`, which takes who acts and the same arguments."""

    MODEL = None
    # By model, the transitions that the long run must see taken.
    TAKES = {}
    # Reminders go out with a sweep, so their number depends on when the sweeps fell.
    REMINDERS = ()
    # In the ordinary suite. A machine whose walks soon end needs more of them.
    SHORT_WALKS = 1

    def __init__(self, people):
        self.people, self.witness = people, Witness()
        self.director, self.reviewer = people["director"], people["reviewer"]
        self.clerk, self.party = people["clerk"], people["party"]

    def do(self, step):
        getattr(self, step.name)(self.people[step.by], **step.arguments)

    def drafted(self):
        """What came before only led up to the act, and stays even if the act is refused."""
        self.witness.forget()

    def scan(self):
        return [builders.upload(self.clerk)]

    def appeal(self, decision):
        """The clerk enters a neighbor's paper."""
        return appeals.appealed(decision, self.clerk, appellant=NEIGHBOR, received_on=today())

    def figures(self):
        return {}

    def view(self):
        case = self.case = self.case.reread()
        running = case.deadlines.filter(status=Deadline.Status.OPEN)
        return {
            "state": case.state,
            "letters": case.notices.exclude(kind__in=self.REMINDERS).count(),
            "deadlines": sorted(running.values_list("kind", "due_on")),
        } | self.figures()
