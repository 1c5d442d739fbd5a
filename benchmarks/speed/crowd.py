"""Many people at once, reading pages and posting forms with no pause between."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPException
from itertools import cycle, islice
from time import monotonic
from uuid import uuid4

from benchmarks.speed.sites import Site
from benchmarks.speed.visitor import Visitor

PEOPLE = 50
ACCOUNTS = ("director", "reviewer", "clerk", "applicant", "applicant")
STAFF_PAGES = ("/staff/", "/staff/cases/", "/search/?q=fable")
APPLICANTS_PAGES = ("/applications/", "/search/?q=makebelieve")
# By the slug of a form, what the portal says once it has stored it.
CONFIRMATIONS = {"note": "The note was added", "message": "Your message was sent"}


@dataclass
class Tally:
    reads: list[float] = field(default_factory=list)
    confirmed: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # Confirmed but not stored exactly once, or stored without its line in the history.
    lost: int = 0


def _work(tally: Tally, cases: list[str], until: float, seed: int, visitor: Visitor) -> None:
    """Everyone writes on the same few cases, so that they wait for the same locks."""
    chance, is_staff = random.Random(seed), visitor.account != "applicant"
    while (began := monotonic()) < until:
        case = chance.choice(cases)
        try:
            if chance.random() < 0.5:
                visitor.get(chance.choice([case, *(STAFF_PAGES if is_staff else APPLICANTS_PAGES)]))
                tally.reads.append(monotonic() - began)
                continue
            slug, text = chance.choice(list(CONFIRMATIONS)) if is_staff else "message", str(uuid4())
            if CONFIRMATIONS[slug] in visitor.submit(f"{case}{slug}/", text=text):
                tally.confirmed.append(text)
            else:
                tally.errors.append(f"A {slug} was not confirmed.")
        except (OSError, HTTPException) as error:
            tally.errors.append(repr(error))


def measure(kept: Site, seconds: int) -> Tally:
    tally = Tally()
    with kept.copied() as site, site.portal() as url, site.inside() as inside:
        cases, (before, told_before) = inside("applicants_cases"), inside("written")
        visitors = [Visitor(url, account) for account in islice(cycle(ACCOUNTS), PEOPLE)]
        with ThreadPoolExecutor(PEOPLE) as pool:
            work = partial(_work, tally, cases, monotonic() + seconds)
            list(pool.map(work, range(PEOPLE), visitors))
        after, told = inside("written")
    stored = Counter(after)
    tally.lost = sum(stored[text] != 1 for text in tally.confirmed)
    tally.lost += abs(len(after) - len(before) - (told - told_before))
    return tally
