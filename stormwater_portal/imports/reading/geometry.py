"""Turns shapes in any coordinate system into places and outlines, many at a time."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
import shapely
from pyproj import CRS, Transformer, network
from pyproj.exceptions import ProjError
from shapely.errors import ShapelyError
from shapely.geometry import shape

from standards.places import Place
from stormwater_portal.imports.columns import Unreadable
from stormwater_portal.imports.reading.source import quoted

FARTHEST_MILES = 60
# In degrees: about a foot.
SIMPLIFIED_TO = 3e-6
GIVE_CODE = "give the EPSG code of its coordinate system"
DAMAGED = "The shape is damaged. Draw it again, or repair the layer's geometry."
NOT_A_SHAPE = (ArithmeticError, AttributeError, LookupError, ShapelyError, TypeError, ValueError)

Located = tuple[Place | None, dict[str, Any] | None]


@dataclass
class Locator:
    center: Place | None
    transformer: Transformer | None = None
    system_name: str = ""

    def locate(self, geometries: Sequence[Any]) -> list[Located | str]:
        """For each GeoJSON geometry, its place and outline, or what is wrong with it."""
        built = [_build(geometry) for geometry in geometries]
        shapes = np.array([None if isinstance(b, str) else b for b in built], dtype=object)
        with np.errstate(all="ignore"):
            shapes = shapely.transform(shapes, self._to_degrees)
            points, outlines = _points_and_outlines(shapes)
        found: list[Located | str] = []
        for given, x, y, outline in zip(
            built, shapely.get_x(points), shapely.get_y(points), outlines, strict=True
        ):
            try:
                if given is None or isinstance(given, str):
                    found.append(given or (None, None))
                else:
                    found.append((self._place(x, y), outline and json.loads(outline)))
            except ValueError as error:
                found.append(str(error))
        return found

    def locate_text(self, well_known: str) -> Located | str:
        read = shapely.from_wkt(well_known, on_invalid="ignore")
        return DAMAGED if read is None else self.locate([read.__geo_interface__])[0]

    def place_at(self, x: float, y: float) -> Place:
        return self._place(*(self.transformer.transform(x, y) if self.transformer else (x, y)))

    def _place(self, x: float, y: float) -> Place:
        """From degrees."""
        if not (abs(x) <= 360 and abs(y) <= 360):
            if self.transformer:
                raise ValueError(f"The point is off the map in {self.system_name}. Check both.")
            raise ValueError(
                f"{y:.10g}, {x:.10g} is not in degrees. Check the decimal points. "
                f"If the file is in feet or meters, {GIVE_CODE}."
            )
        if x == y == 0:
            raise ValueError("0, 0 is in the ocean. Leave both blank if the place is not known.")
        read_as = f" It was read in {self.system_name}." if self.transformer else ""
        try:
            place = Place(Decimal(f"{y:.6f}"), Decimal(f"{x:.6f}"))
        except ValueError as error:
            raise ValueError(f"The point is {y:.6f}, {x:.6f}. {error}{read_as}") from None
        if self.center and (miles := place.distance_ft(self.center) / 5280) > FARTHEST_MILES:
            raise ValueError(
                f"The point {place} is {miles:,.0f} miles from here, and the limit is "
                f"{FARTHEST_MILES}. Check both numbers and the coordinate system.{read_as}"
            )
        return place

    def _to_degrees(self, points: Any) -> Any:
        if self.transformer and len(points):
            x, y = points[:, 0].tolist(), points[:, 1].tolist()
            points = np.column_stack(self.transformer.transform(x, y))
        # GEOS cannot work with infinity, which is what PROJ gives for a point off its map.
        return np.nan_to_num(points, nan=1e9).clip(-1e9, 1e9)


def locator_for(system: str, center: Place | None) -> Locator:
    """`system` is a .prj file's text or a name such as EPSG:3071. Blank means degrees."""
    if not system:
        return Locator(center)
    network.set_network_enabled(False)
    try:
        crs = CRS.from_user_input(system)
        if crs.equals("OGC:CRS84", ignore_axis_order=True):
            return Locator(center)
        if not (crs.is_projected or crs.is_geographic):
            raise ValueError
        return Locator(center, Transformer.from_crs(crs, 4326, always_xy=True), quoted(crs.name))
    except (ProjError, ValueError):
        raise Unreadable(
            f"{quoted(system)} is not a known coordinate system for maps. "
            f"Ask whoever made the file, and {GIVE_CODE}."
        ) from None


def _build(geometry: Any) -> Any:
    """A shape, `None`, or the reason that it cannot be used."""
    if geometry is None:
        return None
    try:
        kind = geometry["type"]
        if kind not in {"Point", "MultiPoint", "Polygon", "MultiPolygon"}:
            return f"The shape is a {quoted(str(kind))}. Export the layer as points or polygons."
        if kind == "MultiPoint" and len(geometry["coordinates"]) > 1:
            return "The shape is several points. Give each its own row."
        with np.errstate(all="ignore"):
            built = shape(geometry)
    except NOT_A_SHAPE:
        return DAMAGED
    return None if built.is_empty else built


def _points_and_outlines(shapes: Any) -> tuple[Any, Any]:
    """A polygon that crosses itself is mended. One with no area keeps a point and no outline."""
    invalid = ~shapely.is_valid(shapes) & ~shapely.is_missing(shapes)
    mended = shapes.copy()
    mended[invalid] = shapely.make_valid(shapes[invalid], method="structure", keep_collapsed=False)
    flat = shapely.is_empty(mended)
    mended[flat] = shapely.centroid(shapely.extract_unique_points(shapes[flat]))
    # A stray corner leaves the point in place, so such a shape is judged by that corner.
    bounds = shapely.bounds(shapes)
    stray = (np.abs(bounds) > 360).any(axis=1) & (shapely.get_dimensions(shapes) == 2)
    points = shapely.point_on_surface(mended)
    points[stray] = shapely.points(np.abs(bounds[stray]).reshape(-1, 2, 2).max(axis=1))
    areas = np.where(shapely.get_dimensions(mended) == 2, mended, np.array(None))
    simple = shapely.transform(shapely.simplify(areas, SIMPLIFIED_TO), lambda xy: xy.round(6))
    return points, shapely.to_geojson(simple)
