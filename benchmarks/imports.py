"""A county's parcels through `import_records`: `python -m benchmarks.imports [FORM ...]`.

Each form is loaded into an empty portal and then loaded again, at a tenth of the size and whole.
The figures are the whole command's, start-up included. It uses SQLite in a temporary folder, and
exits 1 if a target is missed.
"""

import csv
import json
import math
import os
import platform
import random
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

SIZES = (6_000, 60_000)
MOST_SECONDS, MOST_MB, MOST_GROWTH = 60, 500, 12
MANAGE = Path(__file__).parent.parent / "manage.py"
STATE_METERS = 3071
HEADINGS = (
    *("STATEID", "PARCELID", "TAXPARCELID", "OWNERNME1", "OWNERNME2", "PSTLADRESS", "SITEADRESS"),
    *("PLACENAME", "ZIPCODE", "SCHOOLDIST", "CNTASSDVALUE", "PROPCLASS", "DEEDACRES", "GISACRES"),
    *("LONGITUDE", "LATITUDE"),
)


def rows(count: int) -> Iterator[list[Any]]:
    """Invented parcels under the statewide layer's headings. One row in a hundred is a road."""
    chance = random.Random(count)
    for n in range(count):
        number = "ROW" if n % 100 == 99 else f"59024{n:06d}"
        site = f"{100 + n % 9000} EXAMPLE {n // 9000 + 1} RD"
        yield [
            *(f"117{number}", number, "", f"OWNER {n} EXAMPLE", f"PARTNER {n}" if n % 3 else ""),
            *(f"{site}, EXAMPLE, WI 53000", site, "TOWN OF EXAMPLE", "53000", "EXAMPLE SCHOOLS"),
            *(chance.randrange(20_000, 900_000), "1", round(chance.uniform(0.1, 40), 2), ""),
            *(round(-87.98 + n % 250 * 0.001, 6), round(43.62 + n // 250 * 0.001, 6)),
        ]


def ring(row: list[Any]) -> list[tuple[float, float]]:
    """Clockwise about the row's point, with 4 to 36 corners."""
    corners = 4 + row[10] % 33
    turns = (-2 * math.pi * corner / corners for corner in (*range(corners), 0))
    return [(row[-2] + 0.0004 * math.cos(t), row[-1] + 0.0004 * math.sin(t)) for t in turns]


def write_csv(path: Path, count: int) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([HEADINGS, *rows(count)])


def write_xlsx(path: Path, count: int) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Parcels")
    for row in (HEADINGS, *rows(count)):
        sheet.append(row)
    book.save(path)


def write_geojson(path: Path, count: int) -> None:
    with path.open("w") as file:
        file.write('{"type": "FeatureCollection", "features": [\n')
        for n, row in enumerate(rows(count)):
            shape = {"type": "Polygon", "coordinates": [ring(row)[::-1]]}
            properties = dict(zip(HEADINGS, row, strict=True))
            feature = {"type": "Feature", "properties": properties, "geometry": shape}
            file.write((",\n" if n else "") + json.dumps(feature))
        file.write("\n]}\n")


def write_shapefile(path: Path, count: int) -> None:
    import shapefile
    from pyproj import CRS, Transformer

    to_meters = Transformer.from_crs(4326, STATE_METERS, always_xy=True)
    with shapefile.Writer(str(path.with_suffix("")), shapeType=shapefile.POLYGON) as layer:
        for heading, value in zip(HEADINGS, next(rows(1)), strict=True):
            if isinstance(value, str):
                layer.field(heading[:10], "C", 60)
            else:
                layer.field(heading[:10], "N", 19, 6)
        for row in rows(count):
            layer.record(*row)
            xs, ys = to_meters.transform(*zip(*ring(row), strict=True))
            layer.poly([list(zip(xs, ys, strict=True))])
    path.with_suffix(".prj").write_text(CRS(STATE_METERS).to_wkt("WKT1_ESRI"))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for ending in (".shp", ".shx", ".dbf", ".prj"):
            archive.write(path.with_suffix(ending), f"parcels{ending}")


FORMS: dict[str, Callable[[Path, int], None]] = {
    "csv": write_csv,
    "zip": write_shapefile,
    "xlsx": write_xlsx,
    "geojson": write_geojson,
}


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float


def command(data: Path, *arguments: str, expect: str = "") -> Cost:
    ignored = ("DATABASE_URL", "REDIS_URL", "STORMWATER_PROFILE")
    environment = {name: value for name, value in os.environ.items() if name not in ignored}
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, MANAGE, *arguments],
        env=environment | {"STORMWATER_DATA_DIR": str(data)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as child:
        said = child.stdout.read() if child.stdout else ""
        _, status, used = os.wait4(child.pid, 0)
    if status or expect not in said:
        sys.exit(f"{' '.join(arguments)} did not say “{expect}”:\n{said[-2000:]}")
    peak_mb = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - began, used.ru_utime + used.ru_stime, peak_mb)


def measure(form: str, count: int, empty: Path) -> dict[str, Cost]:
    with TemporaryDirectory() as folder:
        path, data = Path(folder, f"parcels.{form}"), Path(folder, "data")
        # In another process, because a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(FORMS[form], path, count).result()
        shutil.copytree(empty, data)
        parcels, load = count - count // 100, ("import_records", "parcels", str(path))
        costs = {
            "first": command(data, *load, expect=f"{parcels:,} added, 0 changed"),
            "repeat": command(data, *load, expect=f"0 changed, {parcels:,} unchanged"),
        }
        for name, cost in costs.items():
            print(
                f"{form:8}{count:>7,}{path.stat().st_size / 2**20:>9.1f}  {name:7}"
                f"{cost.wall_s:>7.1f}{cost.cpu_s:>7.1f}{cost.peak_mb:>9.0f}",
                flush=True,
            )
        return costs


def main(forms: list[str]) -> int:
    if unknown := set(forms) - set(FORMS):
        sys.exit(f"Not a form: {', '.join(sorted(unknown))}. Choose from {', '.join(FORMS)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("Form       Rows  File MB  Load    Wall s  CPU s  Peak MB")
    missed = []
    with TemporaryDirectory() as empty:
        command(Path(empty), "migrate")
        for form in forms or FORMS:
            small, large = (measure(form, count, Path(empty)) for count in SIZES)
            for load, cost in large.items():
                growth = cost.cpu_s / small[load].cpu_s
                print(f"{form}, {load}: ten times the rows took {growth:.1f} times the CPU time")
                if cost.wall_s >= MOST_SECONDS or cost.peak_mb >= MOST_MB or growth > MOST_GROWTH:
                    missed.append(f"{form} ({load})")
    targets = f"under {MOST_SECONDS} s, under {MOST_MB} MB, at most {MOST_GROWTH} times"
    print(f"Targets ({targets}): {'missed by ' + ', '.join(missed) if missed else 'met'}")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
