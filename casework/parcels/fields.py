from collections.abc import Sequence
from typing import Any

from django.db import models

from casework.cases.words import searchable


class SearchText(models.TextField):
    """The words of some other fields of the row, written whenever the row is, as `auto_now` is.

    `update()` and `bulk_update()` pass it by, so they must set it too.
    """

    def __init__(self, *, of: Sequence[str]) -> None:
        self.of = tuple(of)
        super().__init__(editable=False, blank=True, default="")

    def deconstruct(self) -> Any:
        name, path, *_ = super().deconstruct()
        return name, path, [], {"of": self.of}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        text = search_text(*(getattr(model_instance, name) for name in self.of))
        setattr(model_instance, self.attname, text)
        return text


def search_text(*values: str) -> str:
    """With a space before each word, so that the start of one can be sought."""
    return " " + searchable(" ".join(values))
