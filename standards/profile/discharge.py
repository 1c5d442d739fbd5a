"""The profile's tables for illicit discharges, outfalls and spills."""

from datetime import date
from decimal import Decimal
from typing import Literal

from pydantic import Field

from standards.calendar import Period
from standards.profile.base import Provision, Table


class DischargeSections(Table):
    article: str
    business_day: str
    state_agency: str
    wpdes_proof: str
    illegal_discharge: str
    illicit_connection: str
    past_connections: str
    suspension: str
    termination: str
    reinstatement: str
    watercourse: str
    facility_access: str
    monitoring: str
    obstruction: str
    refusal: str
    warrant: str
    required_practices: str
    permit_compliance: str
    spill_notice: str
    spill_confirmation: str
    spill_record: str
    notice: str
    cure: str
    appeal: str
    abatement: str
    cost: str
    compensatory_action: str
    injunction: str
    nuisance: str
    prosecution: str
    expenses: str
    tell_state: str = "MS4 permit"


class Exemption(Provision):
    """`needs` names the condition that staff must show to have been met."""

    needs: Literal["", "chlorine", "prior_notice", "writing", "wpdes", "agency"] = ""


class Demand(Provision):
    """What a notice may require. One that `abates` needs a deadline and the warning."""

    abates: bool = False


class Reading(Table):
    """Something measured in a sample. It calls for a look when it is over, or under, a level."""

    title: str
    unit: str = ""
    over: Decimal | None = None
    under: Decimal | None = None
    most: Decimal = Field(gt=0, description="A reading above this is a slip of the finger.")


class ScreeningTable(Table):
    major_diameter_in: Decimal = Field(gt=0)
    major_over_ac: Decimal = Field(gt=0)
    industrial_diameter_in: Decimal = Field(gt=0)
    industrial_ac: Decimal = Field(gt=0)
    major_every_years: int = Field(gt=0)
    priority_every_years: int = Field(gt=0)
    dry_hours: int = Field(gt=0)
    soapy_over: Decimal
    sewage_ratio_over: Decimal
    tap_fluoride_over: Decimal
    readings: dict[str, Reading]


class SpillTable(Table):
    dispatch_flag_minutes: int = Field(
        default=15, ge=0, description="A call to dispatch that took longer is pointed out."
    )
    notice: Period
    confirmation: Period
    record_years: int = Field(gt=0)


class DischargeTable(Table):
    adopted_on: date
    board: str
    state_agency: str
    spill_hotline: str
    center: tuple[Decimal, Decimal]
    duplicate_within_ft: int = Field(500, gt=0)
    duplicate_within_days: int = Field(14, gt=0)
    appeal: Period
    hearing: Period
    entry_after_ruling: Period
    cost_notice: Period
    protest: Period
    tell_state_after: Period
    pool_chlorine_under_ppm: Decimal = Field(gt=0)
    assessment_code: str
    sections: DischargeSections
    exemptions: dict[str, Exemption]
    demands: dict[str, Demand]
    compensatory_actions: list[str]
    screening: ScreeningTable
    spills: SpillTable
