"""Small plans for model-labelled cases, whose expected values are worked from the ordinance."""

from standards.performance import check
from standards.plan import Plan
from tests.standards.law import LAW

SITE = {
    "activity": "nonresidential",
    "site_ac": 10,
    "disturbed_ac": 10,
    "impervious_ac": 5,
    "connected_impervious_ac": 5,
}
REDEVELOPED = {"development": "redevelopment"}
REPLACES = REDEVELOPED | {"replaces_nr151_development": True}
EXPLAINED = {"mep_explanation": "Bedrock is 2 ft down."}


def plan(site=None, **parts):
    return Plan.model_validate({"site": SITE | (site or {}), **parts})


def finding(standard, site=None, **parts):
    return check(plan(site, **parts), LAW).finding(standard)


def status(standard, site=None, **parts):
    return finding(standard, site, **parts).status


def model(area_ac=10, tc_min=30, **cover):
    covers = [{"area_ac": area_ac, **cover}]
    return {"catchments": [{"name": "Field", "covers": covers, "tc_min": tc_min}]}


def point(post_ac=10, **changes):
    """Both sides have curve number 78, so the peaks are in the ratio of the areas."""
    pre, post = model(land="cropland", soil="C"), model(post_ac, cn=78)
    return {"name": "East", "pre": pre, "post": post} | changes


def stated(pre_cfs, post_cfs, years=(1, 2, 10, 100)):
    return [{"years": n, "pre_cfs": pre_cfs, "post_cfs": post_cfs} for n in years]
