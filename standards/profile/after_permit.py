"""The profile's tables for what follows a permit: guarantees, agreements and maintenance."""

from decimal import Decimal

from pydantic import Field, PositiveInt

from standards.profile.base import Table


class GuaranteeTable(Table):
    warn_days_before: list[PositiveInt]
    maintenance_years: PositiveInt


class Clause(Table):
    """One provision that every maintenance agreement must hold."""

    key: str
    section: str
    title: str


class Recording(Table):
    """The first page that the recording office accepts. Lengths are in inches."""

    office: str
    section: str
    stamp_space_in: Decimal = Field(gt=0)
    number_space_height_in: Decimal = Field(gt=0)
    number_space_width_in: Decimal = Field(gt=0)
    return_address_height_in: Decimal = Field(gt=0)
    top_margin_in: Decimal = Field(gt=0)


class AgreementTable(Table):
    county: str
    special_charge_statute: str
    recording: Recording
    clauses: list[Clause] = Field(min_length=1)


class MaintenanceTable(Table):
    owner_inspection_months: PositiveInt
    town_inspection_months: PositiveInt
    routine_months: PositiveInt
    remind_days_before: list[PositiveInt]
    link_days: PositiveInt
    site_checklist: list[str] = Field(min_length=1)
