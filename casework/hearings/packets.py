"""The one PDF that a board reads on each matter."""

from casework.hearings import papers
from casework.hearings.models import Item
from casework.records.binding import Chapter
from casework.records.contents import chapter_of
from casework.records.volumes import Volume


def packet_of(item: Item) -> Volume:
    chapters = [
        Chapter("For the board", [papers.cover(item)]),
        *(chapter_of(case) for case in item.matter.record()),
    ]
    return Volume(f"Packet for {item}", str(item.meeting), chapters)
