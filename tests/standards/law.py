from fractions import Fraction

from standards import profile
from standards.site import Activity, Site

SOURCE = profile.read_source(profile.DEFAULT_PROFILE)
LAW = profile.parse(SOURCE)
VILLAGE_SOURCE = profile.read_source("village-of-example-falls")
VILLAGE = profile.parse(VILLAGE_SOURCE)


def site(disturbed, impervious, connected=None, *, activity="nonresidential", **facts):
    """Areas in acres, read from their decimal spelling so that 0.1 is exactly a tenth."""
    connected = impervious if connected is None else connected
    areas = (Fraction(str(area)) for area in (disturbed, disturbed, impervious, connected))
    return Site(Activity(activity), *areas, **facts)
