"""A municipality's ordinance as data: every period, threshold, title and citation.

Cases keep the text of the profile that they were filed under, so a key added later needs a default.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Literal, Self
from zoneinfo import available_timezones

from pydantic import Field, ValidationError, ValidationInfo, field_validator, model_validator

from standards import reading
from standards.calendar import WEEKDAYS, Calendar, Holiday, OfficeRules, Period
from standards.hydrology.model import Distribution
from standards.profile import faults
from standards.profile.after_permit import AgreementTable, GuaranteeTable, MaintenanceTable
from standards.profile.base import Provision, Table
from standards.profile.discharge import DischargeTable
from standards.profile.enforcement import EnforcementTable
from standards.profile.performance import Performance
from standards.profile.reporting import ReportingTable
from standards.profile.sections import Sections
from standards.site import Activity
from standards.wording import in_a_row, number

DEFAULT_PROFILE = "town-of-sheboygan"
MOST_BYTES = 2**20

Part = Literal["plan", "grading_plan", "maintenance_agreement", "site_plan"]


class ProfileError(ValueError):
    """The profile cannot be found or read. The message names the key and the reason."""


class Municipality(Table):
    name: str
    body: str
    state: str
    ordinance: str
    adopted_on: date
    time_zone: str
    director_title: str
    department: str
    parcel_pattern: re.Pattern[str]
    parcel_shape: str
    certifier: str = "licensed professional engineer"
    former_names: list[str] = []

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError(f"{name!r} is not a time zone such as America/Chicago")
        return name


class CalendarTable(Table):
    weekdays: list[str] = Field(min_length=1)
    closed_on: list[str]
    legal_holidays: list[str]
    holidays: dict[str, Holiday]

    def named(self, keys: list[str]) -> tuple[Holiday, ...]:
        return tuple(self.holidays[key] for key in keys)

    def seed(self) -> Calendar:
        """The calendar before the municipality has edited it."""
        weekdays = frozenset(WEEKDAYS.index(name) for name in self.weekdays)
        rules = OfficeRules(weekdays, self.named(self.closed_on))
        return Calendar((rules,), legal_holidays=self.named(self.legal_holidays))


class CoverageTable(Table):
    disturbed_ac: Decimal = Field(ge=0)
    connected_under_pct: Decimal = Field(ge=0, le=100)
    impervious_under_ac: Decimal = Field(ge=0)
    routine_maintenance_under_ac: Decimal = Field(ge=0)
    designated_farm_files_as: Activity


class Review(Table):
    period: Period
    period_after_information: Period
    deemed_approval_after: Period | None = None
    remind_at_business_days: list[int]
    confirm_within_business_days: int = Field(ge=0)
    unanswered_request_deems_approval: bool = False


class Appeals(Table):
    body: str
    period: Period
    members: int = Field(gt=0)
    alternates: int = Field(ge=0)
    notice_class: int = Field(gt=0)
    last_publication_days_before: int = Field(gt=0)
    public_notice_hours: int = Field(gt=0)
    court_review: Period
    variance_findings: list[Provision] = Field(min_length=1)


class Rate(Table):
    base: Decimal = Field(ge=0)
    per_disturbed_acre: Decimal = Field(default=Decimal(0), ge=0)
    per_impervious_sf: Decimal = Field(default=Decimal(0), ge=0)
    # On a redevelopment site, it takes the place of `per_impervious_sf`.
    per_redeveloped_sf: Decimal | None = Field(default=None, ge=0)


class ActivityRow(Table):
    title: str
    requires: list[Part]
    fee: Rate | None = None


class Item(Table):
    """One thing to file. A `typed` one is entered on a form, unless it comes on paper."""

    key: str
    part: Part
    section: str
    title: str
    hint: str = ""
    typed: bool = False


class SiteMaps(Table):
    """Feet to the inch, and feet between contours, before and after development."""

    pre_scale_ft: Decimal = Field(default=Decimal(100), gt=0)
    pre_contour_ft: Decimal = Field(default=Decimal(1), gt=0)
    post_scale_ft: Decimal = Field(default=Decimal(100), gt=0)
    post_contour_ft: Decimal = Field(default=Decimal(1), gt=0)

    def fill(self, hint: str) -> str:
        for name, feet in self:
            hint = hint.replace(f"{{{name}}}", number(feet))
        return hint


class PermitTable(Table):
    notice_before_start: Period
    notice_after_completion: Period
    dormant_after_days: int = Field(gt=0)
    conditions: list[Provision]
    fee_in_lieu_findings: list[Provision]


class Storm(Table):
    years: int = Field(gt=0)
    depth_in: float = Field(gt=0)


class Rainfall(Table):
    """The 24-hour storms whose peaks are judged, from the smallest up."""

    distribution: Distribution
    storms: list[Storm] = Field(min_length=1)
    sheet_flow_years: int

    @model_validator(mode="after")
    def _has_sheet_flow_storm(self) -> Self:
        if self.sheet_flow_years not in [storm.years for storm in self.storms]:
            raise ValueError("its sheet_flow_years must name one of the storms")
        return self

    def problem_with(self, depths_in: Sequence[Decimal | float]) -> str | None:
        """Why these cannot stand in for the storms' depths, if they cannot."""
        if len(depths_in) != len(self.storms):
            return f"Give a depth for each of the {len(self.storms)} storms."
        if any(smaller >= larger for smaller, larger in pairwise([0, *depths_in])):
            return "Each storm must bring more rain than the one before it."
        return None

    def slip_in(self, depths_in: Sequence[Decimal | float]) -> str | None:
        """For typed depths. Under half the usual one, or over twice it, is a slip."""
        if problem := self.problem_with(depths_in):
            return problem
        for storm, depth_in in zip(self.storms, depths_in, strict=True):
            if not storm.depth_in / 2 <= depth_in <= storm.depth_in * 2:
                return (
                    f"A {storm.years}-year depth of {depth_in} inches is far from the usual "
                    f"{storm.depth_in}. Check the decimal point."
                )
        return None

    @property
    def years(self) -> list[int]:
        return [storm.years for storm in self.storms]

    @property
    def depths_in(self) -> list[float]:
        return [storm.depth_in for storm in self.storms]

    @property
    def sheet_flow_depth_in(self) -> float:
        """The rainfall in TR-55's formula for the travel time of sheet flow."""
        return next(s.depth_in for s in self.storms if s.years == self.sheet_flow_years)


class PracticeKind(Table):
    title: str
    structural: bool = True
    checklist: list[str] = Field(min_length=1)


class Profile(Table):
    town: Municipality
    sections: Sections
    calendar: CalendarTable
    coverage: CoverageTable
    rainfall: Rainfall
    performance: Performance
    review: Review
    appeals: Appeals
    enforcement: EnforcementTable
    discharge: DischargeTable
    permit: PermitTable
    guarantee: GuaranteeTable
    agreement: AgreementTable
    maintenance: MaintenanceTable
    reporting: ReportingTable = ReportingTable()
    activities: dict[Activity, ActivityRow]
    site_maps: SiteMaps = SiteMaps()
    items: list[Item]
    practices: dict[str, PracticeKind]
    grounds: list[Provision]

    @field_validator("activities")
    @classmethod
    def _every_activity(cls, rows: dict[Activity, ActivityRow]) -> dict[Activity, ActivityRow]:
        if missing := set(Activity) - set(rows):
            raise ValueError(f"no row for {', '.join(sorted(missing))}")
        return rows

    @field_validator("items")
    @classmethod
    def _fill_hints(cls, items: list[Item], read: ValidationInfo) -> list[Item]:
        maps = read.data.get("site_maps", SiteMaps())
        return [item.model_copy(update={"hint": maps.fill(item.hint)}) for item in items]

    def item(self, key: str) -> Item:
        return next(item for item in self.items if item.key == key)

    def business_day_section(self, section: str) -> str:
        """Where the article that holds `section` defines a business day."""
        theirs = self.discharge.sections
        is_theirs = section in theirs.model_dump().values()
        return theirs.business_day if is_theirs else self.sections.business_day

    def practice_kind(self, key: str) -> PracticeKind:
        """A practice whose kind was never given is inspected as any site is."""
        unknown = PracticeKind(title="Practice", checklist=self.maintenance.site_checklist)
        return self.practices.get(key, unknown)

    @property
    def blanks(self) -> dict[str, object]:
        """What the text of a permit's condition may name in curly brackets."""
        return {
            "town": self.town.body,
            "authority": self.town.director_title,
            "governing_body": self.discharge.board,
            "certifier": self.town.certifier,
            "before_start": self.permit.notice_before_start,
            "after_completion": self.permit.notice_after_completion,
        }

    @property
    def permit_conditions(self) -> list[Provision]:
        """The standard conditions (§ 266-9D), with their periods and names filled in."""
        return [
            Provision(section=condition.section, text=condition.text.format_map(self.blanks))
            for condition in self.permit.conditions
        ]


def shipped() -> list[str]:
    names = (file.name for file in (files("standards") / "profiles").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def read_source(name_or_path: str) -> str:
    """The text of a shipped profile, or of a TOML file however an editor saved it."""
    is_shipped = name_or_path in shipped()
    folder = files("standards") / "profiles"
    source = folder / f"{name_or_path}.toml" if is_shipped else Path(name_or_path)
    try:
        with source.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ProfileError(f"{name_or_path!r} is over 1 MB, so it is not a profile.")
        return reading.as_text(content).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise ProfileError(
            f"{name_or_path!r} is neither a shipped profile ({in_a_row(shipped(), 'or')}) "
            f"nor a readable file ({error.strerror})."
        ) from error
    except reading.InputError as error:
        raise ProfileError(f"{name_or_path!r} must be saved as UTF-8.") from error


@cache
def parse(source: str, completed_by: str = "") -> Profile:
    """With `completed_by`, `source` is a case's kept profile, and was checked in its day.

    A top-level table that it lacks altogether is taken from `completed_by`.
    """
    try:
        own, other = (tomllib.loads(text, parse_float=Decimal) for text in (source, completed_by))
        law = Profile.model_validate(other | own)
    except tomllib.TOMLDecodeError as error:
        raise ProfileError(faults.mistyped(source, error)) from error
    except ValidationError as error:
        raise ProfileError(faults.listed(faults.unreadable(Profile, error.errors()))) from error
    if not completed_by and (found := list(faults.inconsistencies(own, law))):
        raise ProfileError(faults.listed(found))
    return law
