"""The engine against WinTR-20, HydroCAD and EPA SWMM. `docs/hydrology.md` gives the sources."""

import pytest

from benchmarks import epa_swmm
from standards.hydrology.model import Model
from tests.standards.hydrology.drainage import (
    WINTR20_SITES,
    orifice,
    pond,
    reference_rows,
    site,
    storm,
    v_notch,
    weir,
)

SWMM_SITES = {case["name"]: case["model"] for case in WINTR20_SITES if "ponds" in case["model"]} | {
    "V-notch": site(pond(outlets=[v_notch(angle_deg=60)])),
    "orifice that never runs full": site(pond(outlets=[orifice(diameter_in=60)])),
    "forebay": site(pond(stage_area=[[700, 300], [706, 900]], outlets=[weir(701, 20)])),
}


def reference_storm(row, tc_min):
    data = site(area_ac=float(row["area_ac"]), cn=float(row["cn"]), tc_min=tc_min)
    return storm(data, float(row["rain_in"]), row["distribution"])


def test_every_catchment_is_within_one_percent_of_wintr20():
    rows = reference_rows("wintr20-catchments.csv")
    assert len(rows) == 504
    for row in rows:
        result = reference_storm(row, 60 * float(row["tc_h"]))
        assert result.peak_cfs == pytest.approx(float(row["peak_cfs"]), rel=0.01, abs=0.005), row
        assert result.nodes["Site"].runoff_in == pytest.approx(
            float(row["runoff_in"]), abs=0.001
        ), row


@pytest.mark.parametrize("case", WINTR20_SITES, ids=lambda case: case["name"])
def test_every_site_is_within_two_percent_and_three_hundredths_of_a_foot_of_wintr20(case):
    for expected in case["expect"]["storms"]:
        result = storm(case["model"], expected["rain_in"], case["model"]["distribution"])
        assert result.peak_cfs == pytest.approx(expected["peak_cfs"], rel=0.02)
        for name, figures in expected["nodes"].items():
            node = result.nodes[name]
            assert node.peak_cfs == pytest.approx(figures["peak_cfs"], rel=0.02)
            assert node.peak_elev_ft == pytest.approx(figures.get("peak_elev_ft"), abs=0.03)
            assert node.runoff_in == pytest.approx(figures.get("runoff_in"), abs=0.001)


def test_hydrocad_differs_by_less_than_would_flag_a_stated_peak():
    for row in reference_rows("hydrocad-catchments.csv"):
        tc_min = float(row["tc_min"])
        allowed = 0.15 if tc_min < 10 else 0.10
        assert reference_storm(row, tc_min).peak_cfs == pytest.approx(
            float(row["peak_cfs"]), rel=allowed
        )


@pytest.mark.parametrize("rain_in", [2.23, 6.48])
@pytest.mark.parametrize("name", SWMM_SITES)
def test_routing_is_within_half_a_percent_of_swmm_at_a_one_second_step(name, rain_in):
    swmm = epa_swmm.route(Model.model_validate(SWMM_SITES[name]), "MSE4", rain_in, step_s=1)
    ours = storm(SWMM_SITES[name], rain_in).nodes
    for pond_name, peak_cfs in swmm.peak_cfs.items():
        assert ours[pond_name].peak_cfs == pytest.approx(peak_cfs, rel=0.005)
        assert ours[pond_name].peak_elev_ft == pytest.approx(swmm.peak_elev_ft[pond_name], abs=0.01)
