"""The states of each kind of case but applications and modifications, which share theirs."""

from enforcement.appeals.models import Appeal
from enforcement.violations.models import Violation
from idde.discharges.models import Discharge
from idde.facilities.models import Facility
from idde.petitions.models import Petition
from idde.spills.models import Spill
from permits.agreements.models import Agreement
from permits.construction.models import Permit
from permits.maintenance.models import Practice

STATES = {
    "permit": Permit.State.choices,
    "agreement": Agreement.State.choices,
    "practice": Practice.State.choices,
    "violation": Violation.State.choices,
    "appeal": Appeal.State.choices,
    "discharge": Discharge.State.choices,
    "petition": Petition.State.choices,
    "facility": Facility.State.choices,
    "spill": Spill.State.choices,
}
