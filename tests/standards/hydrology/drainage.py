"""Small drainage models, as the JSON that an engineer would write."""

import csv
import json
from pathlib import Path

from standards import reading
from standards.hydrology import engine
from standards.hydrology.model import Model

REFERENCE = Path(__file__).with_name("reference")
WINTR20_SITES = json.loads((REFERENCE / "wintr20-sites.json").read_text())


def reference_rows(name):
    return list(csv.DictReader((REFERENCE / name).read_text().splitlines()))


def catchment(name="Site", area_ac=10, cn=85, **fields):
    return {"name": name, "covers": [{"area_ac": area_ac, "cn": cn}], "tc_min": 12} | fields


def orifice(invert_ft=700, diameter_in=5):
    return {"type": "orifice", "invert_ft": invert_ft, "diameter_in": diameter_in}


def weir(crest_ft=702, length_ft=1.5):
    return {"type": "weir", "crest_ft": crest_ft, "length_ft": length_ft}


def v_notch(invert_ft=700, angle_deg=90):
    return {"type": "v_notch", "invert_ft": invert_ft, "angle_deg": angle_deg}


def pond(name="Pond", **fields):
    table = {"stage_area": [[700, 18000], [706, 34500]], "outlets": [orifice(), weir()]}
    return {"name": name} | ({} if "rating" in fields else table) | fields


def site(*ponds, **fields):
    """One catchment, which drains to the first pond if there is one."""
    to = ponds[0]["name"] if ponds else None
    return {"catchments": [catchment(to=to, **fields)], "ponds": list(ponds)}


def storm(data, rain_in=6.48, distribution="MSE4", sheet_flow_rain_in=2.57):
    [result] = engine.run(
        reading.validate(Model, data),
        distribution=distribution,
        rain_in=[rain_in],
        sheet_flow_rain_in=sheet_flow_rain_in,
    )
    return result
