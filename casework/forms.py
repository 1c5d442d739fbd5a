"""What the portal's forms have in common."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import DateField
from casework.people.models import User
from casework.refusals import Refused


class PlainForm(forms.Form):
    # Headings to show above some of the fields, by the name of the field.
    headings: dict[str, str] = {}

    def refuse(self, refusal: Refused) -> None:
        """Show a refusal from the rules beside the field that it names."""
        self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))


class CaseForm(PlainForm):
    """A form about one case. Subclasses add what depends on the case in `prepare`."""

    def __init__(
        self, data: Any = None, files: Any = None, *, case: Any, user: User, **kwargs: Any
    ) -> None:
        super().__init__(None if data is None else data.copy(), files, **kwargs)
        self.case = case
        self.user = user
        self.prepare()
        for name, field in self.fields.items():
            if self.is_bound and isinstance(field, UploadsField):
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

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments of the act."""
        return self.cleaned_data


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
