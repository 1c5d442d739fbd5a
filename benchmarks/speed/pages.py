"""Times the pages and the sweep. Whatever is compared takes turns, so other load hits all alike."""

import random
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.speed.sites import Site
from benchmarks.speed.visitor import Visitor

ADMIN = "/admin/cases/case/"
# One that is in three cases of ten, one that is in a few, and an address.
TERMS = ("fable", "makebelieve", "1234 tall")
WARM_UP, BUSY_SWEEPS = 2, 3


@dataclass(frozen=True)
class Page:
    name: str
    path: str
    # Words that the page must have, so that an empty or a wrong one is never timed.
    shows: str
    admin_path: str = ADMIN
    most_of_admin: float = 1 / 2
    after_a_change: bool = False


@dataclass(frozen=True)
class Timing:
    """Medians, in seconds."""

    name: str
    small: float
    large: float
    admin: float | None = None
    most_of_admin: float | None = None


def _pages(cases: dict[str, str]) -> list[Page]:
    queries = {term: urlencode({"q": term}) for term in TERMS}
    copied = [
        Page("Dashboard", "/staff/", "Answer by"),
        *(Page(name, path, "History") for name, path in cases.items()),
    ]
    return [
        *(replace(page, name=f"{page.name}, seen again") for page in copied),
        *(replace(page, name=f"{page.name}, first view", after_a_change=True) for page in copied),
        Page("Case list", "/staff/cases/", "/cases/"),
        *(
            Page(f"Search for “{term}”", f"/search/?{query}", "Cases (", f"{ADMIN}?{query}", 1 / 3)
            for term, query in queries.items()
        ),
    ]


def _time(visitor: Visitor, path: str, shows: str, site: str = "") -> float:
    began = perf_counter()
    page = visitor.get(path, site=site)
    seconds = perf_counter() - began
    assert shows in page, f"{path} does not show “{shows}”."
    return seconds


def _time_page(visitor: Visitor, page: Page, inside: Callable[[str], object]) -> float:
    if page.after_a_change:
        inside("change_a_record")
    else:
        visitor.get(page.path)
    return _time(visitor, page.path, page.shows)


def _medians(jobs: dict[object, Callable[[], float]], rounds: int) -> dict[object, float]:
    seconds, order, chance = defaultdict(list), list(jobs), random.Random(0)
    for _ in range(WARM_UP + rounds):
        chance.shuffle(order)
        for key in order:
            seconds[key].append(jobs[key]())
    return {key: median(each[WARM_UP:]) for key, each in seconds.items()}


def measure(small: Site, large: Site, rounds: int) -> list[Timing]:
    jobs: dict[object, Callable[[], float]] = {}
    with ExitStack() as running:
        insides = {}
        for site in (small, large):
            director = Visitor(running.enter_context(site.portal()), "director")
            inside = insides[site] = running.enter_context(site.inside())
            pages = _pages(inside("case_pages"))
            for page in pages:
                jobs[page.name, site] = partial(_time_page, director, page, inside)
            jobs["idle", site] = partial(inside, "idle_sweep")
        admin = running.enter_context(large.admin())
        for page in pages:
            jobs[page.admin_path] = partial(_time, director, page.admin_path, "result_list", admin)
        took = _medians(jobs, rounds)
        busy = {site: lambda site=site: insides[site]("busy_sweep")[0] for site in insides}
        swept, (_, due) = _medians(busy, BUSY_SWEEPS), insides[large]("busy_sweep")
    return [
        *(
            Timing(
                p.name,
                took[p.name, small],
                took[p.name, large],
                took[p.admin_path],
                p.most_of_admin,
            )
            for p in pages
        ),
        Timing("Sweep with nothing due", took["idle", small], took["idle", large]),
        Timing(f"Sweep with {due} deadlines and reminders due", swept[small], swept[large]),
    ]
