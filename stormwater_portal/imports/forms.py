from typing import Any

from django import forms
from django.conf import settings

from casework.forms import PlainForm
from stormwater_portal.imports.columns import Holds
from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.kinds.base import Places
from stormwater_portal.imports.models import Import
from stormwater_portal.imports.reading import ENDINGS
from stormwater_portal.imports.running import Choices


class UploadForm(PlainForm):
    file = forms.FileField(
        help_text="CSV, TSV, Excel (.xlsx), GeoJSON, or a shapefile with all its parts in one "
        ".zip. You will see how it was read before anything is stored.",
        error_messages={
            "required": "Choose a file.",
            "empty": "That file is empty. Save it again, and choose the new copy.",
        },
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].widget.attrs |= {
            "class": "form-control",
            "accept": ",".join(ENDINGS),
            "data-max-mb": settings.MAX_UPLOAD_MB,
        }


def _either(label: str, no: str, yes: str) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", "As the file shows"), ("False", no), ("True", yes)],
        coerce=lambda value: value == "True",
        empty_value=None,
        required=False,
    )


class ChoicesForm(PlainForm):
    """How to read a file. It starts as the last check read it."""

    all_optional = True

    table = forms.ChoiceField(label="Sheet or layer", required=False)
    epsg = forms.IntegerField(
        label="EPSG code",
        min_value=1,
        max_value=999_999,
        required=False,
        help_text="Only for x and y in feet or meters, where the file does not name its system.",
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    day_first = _either("Dates", "Month first: 12/31/2025", "Day first: 31/12/2025")
    decimal_comma = _either("Numbers", "With a point: 1,250.5", "With a comma: 1.250,5")

    def __init__(self, data: Any, job: Import) -> None:
        kind, report = KINDS[job.kind], job.report
        super().__init__(data, initial=job.choices | {"table": report.get("table", "")})
        tables: Any = self.fields["table"]
        tables.choices = [(name, name) for name in report.get("tables", [])]
        if len(tables.choices) < 2:
            del self.fields["table"]
        if kind.places is Places.NONE:
            del self.fields["epsg"]
        self.options = [self[name] for name in self.fields]

        headed = zip(report.get("headers", []), report.get("examples", []), strict=True)
        headings = [
            (at, (header or f"Column {at + 1}") + (example and f" ({example})"))
            for at, (header, example) in enumerate(headed)
        ]
        self.columns = []
        for column in kind.columns if headings else ():
            name = f"column_{column.name}"
            drawn = column.holds is Holds.COORDINATE and report["has_geometry"]
            self.fields[name] = forms.TypedChoiceField(
                label=column.title + (" (required)" if column.required else ""),
                choices=[("", "From the shapes" if drawn else "Not in the file"), *headings],
                initial=report["mapping"].get(column.name),
                coerce=int,
                empty_value=None,
                required=False,
            )
            self.columns.append(self[name])

    def choices(self) -> Choices:
        """Another sheet has other headings, so its columns are guessed afresh."""
        answers = dict(self.cleaned_data)
        columns = {f.name.removeprefix("column_"): answers.pop(f.name) for f in self.columns}
        return Choices({} if "table" in self.changed_data else columns, **answers)

    def differs(self) -> bool:
        """Whether the form no longer says what the preview was made from."""
        return any(
            str(field.data or "") != ("" if field.initial is None else str(field.initial))
            for field in self
        )
