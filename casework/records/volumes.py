"""Everything that goes into one PDF, in a form that can be handed to a worker."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from casework.documents.models import Upload
from casework.notices.models import Notice
from casework.records.binding import Chapter, Part


@dataclass(frozen=True)
class Volume:
    title: str
    subtitle: str
    chapters: Sequence[Chapter]

    def recipe(self) -> str:
        """Letters and uploads never change, so two equal recipes make the same pages."""
        chapters = [(each.title, [_written(part) for part in each.parts]) for each in self.chapters]
        return json.dumps([self.title, self.subtitle, chapters])

    @classmethod
    def from_recipe(cls, recipe: str) -> Self:
        title, subtitle, chapters = json.loads(recipe)
        return cls(title, subtitle, [Chapter(t, [*map(_read, parts)]) for t, parts in chapters])


def _written(part: Part) -> dict[str, Any]:
    return vars(part) | {
        "dated": part.dated and part.dated.isoformat(),
        "letter": part.letter and part.letter.pk,
        "upload": part.upload and part.upload.pk,
    }


def _read(said: dict[str, Any]) -> Part:
    found: dict[str, Any] = {
        "dated": said["dated"] and date.fromisoformat(said["dated"]),
        "letter": said["letter"] and Notice.objects.defer("html").get(pk=said["letter"]),
        "upload": said["upload"] and Upload.objects.get(pk=said["upload"]),
    }
    return Part(**said | found)
