"""The manual's account of the ordinance is whole, and names only what exists."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
LAST_SECTION = 35


def found(pattern, paths):
    return {each for path in paths for each in re.findall(pattern, path.read_text("utf-8"), re.M)}


def test_every_section_of_the_chapter_has_a_row():
    cells = found(r"^\|([^|]+)\|", [ROOT / "docs/ordinance.md"])
    sections = {int(number) for number in re.findall(r"266-(\d+)", " ".join(cells))}
    assert sections == set(range(1, LAST_SECTION + 1))


def test_every_test_that_the_manual_names_exists():
    named = found(r"`(test_\w+)`", PAGES)
    assert named
    assert not named - found(r"^def (test_\w+)", ROOT.glob("tests/**/*.py"))


def test_every_link_between_pages_leads_somewhere():
    links = [page.parent / to for page in PAGES for to in found(r"\]\(([\w./-]+)[#)]", [page])]
    assert links
    assert [link for link in links if not link.exists()] == []
