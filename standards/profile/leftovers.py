"""Words of a shipped profile that are still in one that was copied from it."""

import re
from collections.abc import Iterator

from standards import profile


def leftovers(source: str) -> Iterator[tuple[str, list[int]]]:
    """Each such word, with its lines. It is no fault, since two towns may share a county."""
    law = profile.parse(source)
    lines = ["" if line.lstrip().startswith("#") else line for line in source.split("\n")]
    for name in profile.shipped():
        other = profile.parse(profile.read_source(name))
        if other.town.name == law.town.name:
            continue
        for word in _own_words(other, law):
            alone = re.compile(rf"(?<!\w){re.escape(word)}(?!\d)")
            if found := [number for number, line in enumerate(lines, 1) if alone.search(line)]:
                yield word, found


def _own_words(other: profile.Profile, law: profile.Profile) -> Iterator[str]:
    if other.town.body != law.town.body:
        yield other.town.body
    yield from (other.town.ordinance, other.agreement.county, *other.performance.peak.rivers)
    cited = (other.sections.review, other.discharge.sections.notice)
    chapters = (re.match(r"§ \d+", section) for section in cited)
    yield from dict.fromkeys(chapter[0] for chapter in chapters if chapter)
