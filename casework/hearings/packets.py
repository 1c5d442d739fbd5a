"""The one PDF that a board reads on each matter."""

import hashlib
from collections.abc import Sequence
from typing import IO
from uuid import uuid4

from django.core.files import File
from django.db import transaction

from casework.cases.models import Case
from casework.hearings import papers
from casework.hearings.models import Item, Packet
from casework.records.binding import Chapter, Part, bind
from casework.records.contents import chapter_of


def _fingerprint(cover: Part, cases: Sequence[Case]) -> str:
    """Messages, files and letters are counted too, since not each one has a line in the history."""
    marks = [
        (
            case.history.values_list("sha256", flat=True).last(),
            case.messages.count(),
            case.documents.exclude(dated=None).count(),
            case.notices.released().count(),
        )
        for case in cases
    ]
    return hashlib.sha256(repr((cover.html, marks)).encode()).hexdigest()


def packet_of(item: Item) -> IO[bytes]:
    """Binding takes seconds, so the file is kept until the record changes. Hold no lock."""
    cover, cases = papers.cover(item), item.matter.record()
    made_from = _fingerprint(cover, cases)
    if kept := Packet.objects.filter(item=item, made_from=made_from).first():
        try:
            return kept.file.open("rb")
        except FileNotFoundError:
            pass
    chapters = [Chapter("For the board", [cover]), *(chapter_of(case) for case in cases)]
    file = bind(f"Packet for {item}", str(item.meeting), chapters)
    _keep(item, file, made_from)
    file.seek(0)
    return file


def _keep(item: Item, file: IO[bytes], made_from: str) -> None:
    storage = Packet(item=item).file.storage
    name = storage.save(f"packets/{uuid4().hex}.pdf", File(file))
    with transaction.atomic():
        packet, _ = Packet.objects.select_for_update().get_or_create(item=item)
        former = packet.file.name
        packet.file.name, packet.made_from = name, made_from
        packet.save()
    if former:
        storage.delete(former)
