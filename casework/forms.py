"""What the portal's forms have in common."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.documents.models import Upload
from casework.fields import DateField
from casework.refusals import Refused

# Going back can reload a form, with a new key and the old words. For this long, the same words
# from the same person are taken for the same entry.
REPEAT_WINDOW = timedelta(minutes=10)


class PlainForm(forms.Form):
    # Headings to show above some of the fields, by the name of the field.
    headings: dict[str, str] = {}

    def refuse(self, refusal: Refused) -> None:
        """Show a refusal from the rules beside the field that it names."""
        self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))


class CaseForm(PlainForm):
    """A form about one case. Subclasses add what depends on the case in `prepare`.

    `user` is None for someone who came by a signed link.
    """

    def __init__(
        self, data: Any = None, files: Any = None, *, case: Any, user: Any, **kwargs: Any
    ) -> None:
        super().__init__(None if data is None else data.copy(), files or None, **kwargs)
        self.case = case
        self.user = user
        self.prepare()
        for name, field in self.fields.items():
            if self.is_bound and isinstance(field, UploadsField):
                field.strips_photos = getattr(case, "STRIPS_PHOTOS", False)
                field.receive(name, self.data, self.files.getlist(name), user)  # type: ignore[arg-type]

    def prepare(self) -> None:
        pass

    def offer(self, name: str, options: Any) -> None:
        """Give a choice field its queryset or choices, and select a lone option."""
        field: Any = self.fields[name]
        if isinstance(field, forms.ModelChoiceField):
            field.queryset = options
            values = [option.pk for option in options]
        else:
            field.choices = options
            values = [value for value, _ in options]
        if len(values) == 1 and field.required:
            field.initial = values if field.widget.allow_multiple_selected else values[0]

    def offer_if_any(self, name: str, options: Any) -> None:
        """Leave out an optional choice that has nothing to choose from."""
        if options:
            self.offer(name, options)
        else:
            del self.fields[name]

    def attached(self) -> list[Upload]:
        fields = [field for field in self.fields.values() if isinstance(field, UploadsField)]
        return [upload for field in fields for upload in field.widget.kept]

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments of the act."""
        return self.cleaned_data


class RowsForm(CaseForm):
    """A form with a group of fields that repeats. "Add another" posts it back with one more.

    A row that is left blank is ignored, which is also how a saved one is removed.
    """

    MOST = 60
    SPARE = " (optional)"
    another = "Add another"

    def row(self, number: int) -> dict[str, forms.Field]:
        """The fields of one row. The first decides whether the row is in use."""
        raise NotImplementedError

    def add_rows(
        self, saved: Sequence[dict[str, Any]] = (), *, heading: str = "", needed: int = 0
    ) -> None:
        """Call from `prepare`. The first `needed` rows cannot be left blank."""
        self.columns = list(self.row(1))
        posted = sum(f"{self.columns[0]}_{place}" in self.data for place in range(self.MOST))
        count = posted + ("another" in self.data) if posted else len(saved) + 1
        self.places = range(min(count, self.MOST))
        self.headings = dict(self.headings)
        for place in self.places:
            if heading:
                spare = self.SPARE if place >= max(len(saved), needed, 1) else ""
                self.headings[f"{self.columns[0]}_{place}"] = f"{heading} {place + 1}{spare}"
            for name, field in self.row(place + 1).items():
                field.shown_as_required = field.required  # type: ignore[attr-defined]
                field.required &= place < needed or self.is_used(place)
                if place < len(saved):
                    field.initial = saved[place].get(name)
                self.fields[f"{name}_{place}"] = field
        if "another" in self.data:  # The page reloads, and should open where the writer was.
            self.fields[f"{self.columns[0]}_{self.places[-1]}"].widget.attrs["autofocus"] = True

    def is_used(self, place: int) -> bool:
        return bool(self.data.get(f"{self.columns[0]}_{place}", "").strip())

    def clean(self) -> dict[str, Any] | None:
        """Whatever is typed into a row must not be dropped for want of its first field."""
        for place in (place for place in self.places if not self.is_used(place)):
            first, *rest = (f"{name}_{place}" for name in self.columns)
            typed = [name for name in rest if name in self.changed_data and self[name].data]
            if typed and not self[first].initial and first not in self.errors:
                self.add_error(first, "Fill this in, or clear the rest of its row.")
        return super().clean()

    def label_in_summary(self, name: str) -> str:
        heading = self.headings.get(f"{self.columns[0]}_{name.rpartition('_')[2]}", "")
        row = heading.removesuffix(self.SPARE)
        in_row = row and name.rpartition("_")[0] in self.columns
        return f"{row}, {str(self[name].label).lower()}" if in_row else str(self[name].label)

    def take_rows(self, answers: dict[str, Any]) -> list[dict[str, Any]]:
        """Take the rows out of a copy of `cleaned_data`, and return those in use."""
        rows = [{c: answers.pop(f"{c}_{place}") for c in self.columns} for place in self.places]
        return [row for place, row in enumerate(rows) if self.is_used(place)]


class ReceivedOn(forms.Form):
    received_on = DateField(
        label="Date it arrived",
        initial=timezone.localdate,
        help_text="The day it reached the office, even if that was before today.",
    )


class OnPaper(ReceivedOn):
    """What the clerk adds to a form that a party would otherwise fill in online."""

    uploads = UploadsField(label="Copy of the paper")


def entry_key(request: HttpRequest) -> UUID:
    """A key for this form with these contents.

    Posting it twice adds one row; going back and typing another entry into it adds a second.
    """
    typed = [pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken"]
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    return uuid5(form_key(request), repr((typed, files)))


def form_key(request: HttpRequest) -> UUID:
    """The one-time key that a form was shown with, or a new one to show it with."""
    if "key" not in request.POST:
        return uuid4()
    try:
        return UUID(request.POST["key"])
    except ValueError as error:
        raise BadRequest("The form's key is damaged.") from error
