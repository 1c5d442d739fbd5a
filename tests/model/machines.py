"""Every machine. To add one, write its model in `ordinance/` and its acts in `portal/`."""

from tests.model.portal.agreement import Agreement
from tests.model.portal.discharge import Discharge
from tests.model.portal.facility import Facility
from tests.model.portal.guarantee import Guarantee
from tests.model.portal.hearing import Appeal, Petition
from tests.model.portal.lien import Lien
from tests.model.portal.permit import Permit
from tests.model.portal.practice import Practice
from tests.model.portal.recovery import Recovery
from tests.model.portal.review import Application, Modification
from tests.model.portal.spill import Spill
from tests.model.portal.violation import Violation

MACHINES = (
    *(Application, Modification, Permit, Guarantee, Agreement, Practice),
    *(Violation, Recovery, Appeal),
    *(Discharge, Petition, Lien, Spill, Facility),
)


def claimed_by(machine):
    return {f"{model}.{name}" for model, names in machine.TAKES.items() for name in names.split()}
