"""What the pages say about a discharge point, a catchment or a pond without opening it."""

from dataclasses import dataclass, replace
from decimal import Decimal

from permits.plans.drainage import edits
from permits.plans.drainage.edits import Address, Row
from permits.plans.drainage.rows import OUTLETS
from standards.findings import PointPeaks, Report, Status, worst
from standards.hydrology.results import StormResult
from standards.profile import Profile
from standards.wording import in_a_row, number


@dataclass(frozen=True)
class Entry:
    address: Address
    about: str
    status: Status | None = None


@dataclass(frozen=True)
class Side:
    title: str
    address: Address
    catchments: list[Entry]
    ponds: list[Entry]


@dataclass(frozen=True)
class Storm:
    years: int
    stated_pre_cfs: Decimal | None
    stated_post_cfs: Decimal | None
    pre: StormResult | None = None
    post: StormResult | None = None
    status: Status | None = None


def peaks_of(point: Row, report: Report | None) -> PointPeaks | None:
    return next((p for p in report.points if p.name == point["name"]), None) if report else None


def point_entry(point: Row, peaks: PointPeaks | None) -> Entry:
    modeled = [title.lower() for side, title in edits.SIDES.items() if point.get(side)]
    if len(modeled) == len(edits.SIDES):
        about = "Modeled before and after development."
    elif modeled:
        about = f"Modeled only {modeled[0]}."
    else:
        about = "Stated peaks only." if point.get("stated_peaks") else "No peaks or models yet."
    status = worst(storm.status for storm in peaks.storms) if peaks and peaks.storms else None
    return Entry(Address(point["name"]), about, status)


def storms(point: Row, peaks: PointPeaks | None, law: Profile) -> list[Storm]:
    """Stated peaks are shown even while there is nothing to check them against."""
    stated = {peak["years"]: peak for peak in point.get("stated_peaks", [])}
    judged = {storm.years: storm for storm in peaks.storms} if peaks else {}
    found = []
    for years in (storm.years for storm in law.rainfall.storms):
        own = stated.get(years, {})
        storm = Storm(years, own.get("pre_cfs"), own.get("post_cfs"))
        if result := judged.get(years):
            storm = replace(storm, pre=result.pre, post=result.post, status=result.status)
        found.append(storm)
    return found


def sides(point: Row, peaks: PointPeaks | None) -> list[Side]:
    found = []
    for side, title in edits.SIDES.items():
        here = Address(point["name"], side)
        largest = peaks.storms[-1] if peaks and peaks.storms else None
        result, years = (getattr(largest, side), largest.years) if largest else (None, 0)
        catchments = [
            Entry(replace(here, name=row["name"]), _catchment(row, result))
            for row in edits.nodes(point, side, "catchment")
        ]
        ponds = [
            Entry(replace(here, name=row["name"]), _pond(row, result, years))
            for row in edits.nodes(point, side, "pond")
        ]
        found.append(Side(title, here, catchments, ponds))
    return found


def destination(node: Row) -> str:
    return node.get("to") or "the discharge point"


def _catchment(row: Row, storm: StormResult | None) -> str:
    area_ac = sum(cover["area_ac"] for cover in row["covers"])
    facts = [f"{number(area_ac)} acre{'' if area_ac == 1 else 's'}"]
    result = storm.nodes.get(row["name"]) if storm else None
    if result and result.cn:
        facts.append(f"curve number {result.cn:.3g}")
    if tc_min := row.get("tc_min") or (result and result.tc_min):
        facts.append(f"time of concentration {round(tc_min, 1):g} minutes")
    return f"{', '.join(facts)}. Drains to {destination(row)}."


def _pond(row: Row, storm: StormResult | None, years: int) -> str:
    """The top row is repeated here, so that a table read in the wrong unit is plain to see."""
    table = row.get("stage_area") or row["rating"]
    unit = "sq ft" if row.get("stage_area") else "cu ft"
    bottom, (top, size, *_) = table[0][0], table[-1]
    about = f"From {number(bottom)} to {number(top)} ft, with {size:,.0f} {unit} at the top."
    if outlets := [OUTLETS[outlet["type"]] for outlet in row.get("outlets", [])]:
        about += f" Outlets: {in_a_row(outlets).lower().replace('v-', 'V-')}."
    about += f" Drains to {destination(row)}."
    result = storm.nodes.get(row["name"]) if storm else None
    if result and result.overtopped:
        return f"{about} The {years}-year storm rises past the top of its table."
    if result and result.peak_elev_ft is not None:
        return f"{about} The {years}-year storm rises to {result.peak_elev_ft:,.2f} ft."
    return about
