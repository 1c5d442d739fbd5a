"""What staff conclude that they have found."""

from datetime import date

from casework.acts import Act, can, official_act
from casework.people.models import Role
from idde.discharges.models import Discharge


@official_act(by=Role.REVIEWER, when=can(Discharge.confirm))
def confirm(
    discharge: Discharge, act: Act, *, finding: str, nature: str, on: date, section: str = ""
) -> None:
    sections = discharge.law.discharge.sections
    broken: dict[str, str] = {
        Discharge.Finding.DISCHARGE: sections.illegal_discharge,
        Discharge.Finding.CONNECTION: sections.illicit_connection,
        Discharge.Finding.WATERCOURSE: sections.watercourse,
    }
    discharge.finding, discharge.nature = finding, nature
    discharge.section = broken.get(finding, section)
    discharge.title = discharge.get_finding_display()
    discharge.confirm(act.true_date(on, "on", not_before=discharge.filed_on))
    discharge.reindex()
    summary = f"Found: {discharge.title.lower()} ({discharge.section}). {nature}"
    act.record("discharge.confirmed", summary, on=on)
