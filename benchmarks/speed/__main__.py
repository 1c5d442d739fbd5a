"""`python -m benchmarks.speed`. It prints tables in Markdown, and exits 1 if a target is missed."""

import argparse
import os
import platform
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.speed import crowd, pages
from benchmarks.speed.sites import POSTGRESQL, SQLITE, Cluster, Site

SIZES = (10_000, 100_000)
MOST_GROWTH = 1.5
NAMES = {POSTGRESQL: "PostgreSQL", SQLITE: "SQLite"}


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed")
    parser.add_argument("--keep", type=Path, help="Keep the filled databases here, and reuse them.")
    parser.add_argument("--database", choices=NAMES, help="Default: both.")
    parser.add_argument("--rounds", type=int, default=15, help="Of each page. 0 skips the pages.")
    parser.add_argument("--seconds", type=int, default=60, help="Of the crowd. 0 skips it.")
    return parser.parse_args()


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def judged(ratio: float, most: float | None) -> str:
    return f"{ratio:.2f}" + ("" if most is None else " met" if ratio <= most else " **missed**")


def show_pages(database: str, timings: list[pages.Timing]) -> bool:
    """Whether every target was met. Those against the admin are for PostgreSQL alone."""
    sizes = (f"{size:,} cases" for size in SIZES)
    heading(NAMES[database], *sizes, "Growth", f"Admin at {SIZES[1]:,}", "Share of admin")
    verdicts = []
    for each in timings:
        most = each.most_of_admin if database == POSTGRESQL else None
        growth = judged(each.large / each.small, MOST_GROWTH)
        admin = (ms(each.admin), judged(each.large / each.admin, most)) if each.admin else ("", "")
        row(each.name, ms(each.small), ms(each.large), growth, *admin)
        verdicts += [growth, admin[1]]
    return not any("missed" in verdict for verdict in verdicts)


def show_crowds(tallies: dict[str, crowd.Tally], seconds: int) -> bool:
    title = f"{crowd.PEOPLE} users for {seconds} s"
    heading(title, "Pages read", "Median wait", "Forms stored", "Errors", "Writes lost")
    for database, tally in tallies.items():
        wait = f"{median(tally.reads):.1f} s" if tally.reads else ""
        counts = (len(tally.confirmed), len(tally.errors), tally.lost)
        row(NAMES[database], len(tally.reads), wait, *counts)
        for error, count in Counter(tally.errors).items():
            print(f"{NAMES[database]}, {count} times: {error}", file=sys.stderr)
    return all(each.confirmed and not (each.errors or each.lost) for each in tallies.values())


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def main() -> int:
    asked, met, tallies = options(), [], {}
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with ExitStack() as stack:
        kept = (asked.keep or Path(stack.enter_context(TemporaryDirectory()))).resolve()
        kept.mkdir(parents=True, exist_ok=True)
        if not asked.keep:
            kept.chmod(0o755)  # PostgreSQL may run as another user.
        for database in [asked.database] if asked.database else NAMES:
            is_served = database == POSTGRESQL
            cluster = stack.enter_context(Cluster(kept / POSTGRESQL)) if is_served else None
            small, large = (Site.filled(kept, cluster, size) for size in SIZES)
            if asked.rounds > 0:
                met.append(show_pages(database, pages.measure(small, large, asked.rounds)))
            if asked.seconds > 0:
                tallies[database] = crowd.measure(large, asked.seconds)
    if tallies:
        met.append(show_crowds(tallies, asked.seconds))
    print(f"\nLoad average over the last five minutes: {os.getloadavg()[1]:.1f}")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
