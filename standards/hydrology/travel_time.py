"""Time of concentration, by chapter 3 of TR-55."""

from math import sqrt

from standards.hydrology.model import MOST_TC_MIN, Catchment, Segment
from standards.reading import InputError

LEAST_TC_MIN = 6.0


def time_of_concentration_min(catchment: Catchment, sheet_flow_rain_in: float) -> float:
    """As given, or summed over the flow segments, and never under TR-55's 0.1 hour."""
    tc_min = catchment.tc_min or 60 * sum(
        travel_time_h(segment, sheet_flow_rain_in) for segment in catchment.segments
    )
    if tc_min > MOST_TC_MIN:
        raise InputError(
            f"Its segments take {tc_min / 60:,.1f} hours, and the time of concentration can be"
            f" {MOST_TC_MIN // 60} hours at most."
        )
    return max(tc_min, LEAST_TC_MIN)


def travel_time_h(segment: Segment, sheet_flow_rain_in: float) -> float:
    if segment.type == "sheet":
        resistance = (segment.n * segment.length_ft) ** 0.8
        return 0.007 * resistance / (sqrt(sheet_flow_rain_in) * segment.slope**0.4)
    if segment.type == "shallow":
        velocity_fps = (20.3282 if segment.paved else 16.1345) * sqrt(segment.slope)
    else:
        radius_ft = segment.area_sf / segment.perimeter_ft
        velocity_fps = 1.49 * radius_ft ** (2 / 3) * sqrt(segment.slope) / segment.n
    return segment.length_ft / velocity_fps / 3600
