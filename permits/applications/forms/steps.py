"""One form for each step of the task list. Each reads and writes only its own answers."""

import re
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.text import capfirst

from casework.cases.models import Party
from casework.documents.fields import UploadsField
from casework.fields import AreaField, DateField, MoneyField, ProseField
from casework.forms import CaseForm
from casework.land import lookup
from casework.land.fields import refuse_retired
from casework.parcels import numbers
from permits.applications import checklist, drafting
from permits.applications.forms.project import AreaQuestions, GradingQuestion, ProjectQuestions
from permits.applications.models import Attachment, Practice, Submittal
from permits.construction.models import Permit
from standards.money import to_cents

LICENSE = re.compile(r"(E-?)?\d{3,6}(-\d{1,3})?", re.IGNORECASE)


class StepForm(CaseForm):
    heading: ClassVar[str]
    # Asked for even by "Save and finish later".
    always_required: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any, copy: Submittal, row: Any = None, **kwargs: Any) -> None:
        self.copy, self.row = copy, row
        super().__init__(*args, case=copy.application, **kwargs)
        self.initial = self.saved()

    def saved(self) -> dict[str, Any]:
        return {name: getattr(self.copy, name) for name in self.fields}

    def is_valid_so_far(self) -> bool:
        """Let blanks pass, for someone who will come back. Wrong answers are still wrong."""
        relaxed = [
            field
            for name, field in self.fields.items()
            if field.required and name not in self.always_required
        ]
        for field in relaxed:
            field.required = False
        valid = self.is_valid()
        for field in relaxed:
            field.required = True
        return valid

    def save(self, copy: Submittal) -> None:
        drafting.set_answers(copy, **self.cleaned_data)

    def warnings(self) -> list[str]:
        return []


class ProjectForm(StepForm, ProjectQuestions):
    heading = "The project"
    always_required = ("title", "activity", "development")


class SiteForm(StepForm, GradingQuestion):
    heading = "Site and parcels"
    address = forms.CharField(
        label="Address or location",
        max_length=200,
        help_text="If it has no address yet, name the road and the nearest crossroad.",
    )
    parcel_numbers = ProseField(
        label="Tax parcel numbers",
        rows=2,
        max_length=4_000,
        help_text="From the property tax bill. Put a comma or a new line between numbers.",
    )

    field_order = ["parcel_numbers", "address"]

    def saved(self) -> dict[str, Any]:
        return super().saved() | {"parcel_numbers": ", ".join(self.copy.parcel_numbers)}

    def clean_parcel_numbers(self) -> list[str]:
        typed = self.cleaned_data["parcel_numbers"]
        found = numbers.split(typed, self.case.law)
        if (typed and not found) or any(len(number) > 40 for number in found):
            raise ValidationError("Enter each parcel number, with a comma between them.")
        try:
            found = numbers.read(typed, self.case.law)
        except ValueError as error:
            raise ValidationError(str(error)) from error
        if found != self.copy.parcel_numbers or self.case.is_draft:
            refuse_retired(found)
        return found

    def chosen(self) -> list[lookup.Choice]:
        return self._choices(self["parcel_numbers"].value() or "")

    def _choices(self, typed: str) -> list[lookup.Choice]:
        return lookup.choices(typed, self.case.law, as_staff=self.user.works_for_town)

    def unsent(self, *, pick: str = "", drop: str = "") -> "SiteForm":
        """This form as it was typed, with a parcel added or removed, and with nothing judged."""
        typed = {field.name: field.data for field in self}
        text = typed["parcel_numbers"] or ""
        listed = [choice.number for choice in self._choices(text)]
        if drop in listed:
            text = ", ".join(number for number in listed if number != drop)
        for choice in self._choices(pick):
            if choice.number not in listed:
                text = ", ".join(filter(None, (text.strip(" ,\r\n"), choice.number)))
            if choice.parcel and not (typed["address"] or "").strip():
                typed["address"] = choice.parcel.address
        form = SiteForm(copy=self.copy, user=self.user)
        form.initial = typed | {"parcel_numbers": text}
        return form


class AreasForm(StepForm, AreaQuestions):
    heading = "Areas"
    common_plan_permit = forms.CharField(
        label="Permit number of the common plan",
        max_length=30,
        required=False,
        help_text="If it has one. The developer can tell you.",
    )
    no_structures = forms.BooleanField(
        label="The paper plan has no built practice, so it needs no maintenance agreement",
        required=False,
    )

    def prepare(self) -> None:
        if not self.copy.on_paper:
            del self.fields["no_structures"]

    def clean_common_plan_permit(self) -> str:
        return self.cleaned_data["common_plan_permit"].upper()

    def clean(self) -> dict[str, Any] | None:
        answers = self.cleaned_data
        if answers.get("common_plan_permit") and answers.get("common_plan_sf", 0) is None:
            self.add_error("common_plan_sf", "Give the area of the common plan that you named.")
        return super().clean()

    def warnings(self) -> list[str]:
        number = self.cleaned_data["common_plan_permit"]
        if number and not Permit.objects.filter(number=number).exists():
            unknown = f"The portal has no permit {number}. We kept the number for staff to check."
            return [*self.doubts(), unknown]
        return self.doubts()


class LegalDescriptionForm(StepForm):
    heading = "Legal description"
    legal_description = ProseField(label="Legal description of the property", rows=10)

    def prepare(self) -> None:
        self.fields["legal_description"].help_text = self.case.law.item("legal_description").hint


class CertificationForm(StepForm):
    heading = "Engineer's certification"
    engineer_name = forms.CharField(max_length=150)
    engineer_license = forms.CharField(
        label="License number", max_length=30, widget=forms.TextInput({"class": "narrow"})
    )
    certified_on = DateField(label="Date of the engineer's seal")
    certified = forms.BooleanField(
        label="This engineer has certified that the investigations, plans, designs, computations "
        "and drawings follow accepted engineering practice and the ordinance"
    )

    def prepare(self) -> None:
        self.fields["engineer_name"].label = capfirst(self.case.law.town.certifier)

    def saved(self) -> dict[str, Any]:
        name = self.copy.engineer_name or self.copy.contact(Party.Role.ENGINEER).name
        return super().saved() | {"engineer_name": name}

    def clean_certified_on(self) -> Any:
        day = self.cleaned_data["certified_on"]
        if day and day > timezone.localdate():
            raise ValidationError("That date is in the future. Check the year.")
        return day

    def warnings(self) -> list[str]:
        number = self.cleaned_data["engineer_license"]
        if number and not LICENSE.fullmatch(number):
            return [f"We saved license {number}, but most look like 12345-6 or E-12345. Check it."]
        return []


class RepliesForm(StepForm):
    heading = "Replies to the comments"

    def prepare(self) -> None:
        request = self.case.open_request
        self.comments = list(request.comments.all()) if request else []
        for comment in self.comments:
            label = f"Reply to comment {comment.label}"
            self.fields[f"reply_{comment.pk}"] = ProseField(label=label)

    def groups(self) -> list[tuple[Any, forms.BoundField]]:
        return [(comment, self[f"reply_{comment.pk}"]) for comment in self.comments]

    def saved(self) -> dict[str, Any]:
        return {f"reply_{reply.comment_id}": reply.text for reply in self.copy.replies.all()}

    def save(self, copy: Submittal) -> None:
        for comment in self.comments:
            drafting.set_reply(copy, comment, self.cleaned_data[f"reply_{comment.pk}"])


class PracticeForm(StepForm):
    heading = "A practice"
    always_required = ("name",)
    row: Practice | None

    name = forms.CharField(label="Name on the plan", max_length=100, help_text="Such as Pond A.")
    kind = forms.ChoiceField(label="Kind of practice")
    description = ProseField(help_text="Its size, what drains to it, and where it discharges.")
    drainage_sf = AreaField(
        label="Area that drains to it",
        required=False,
        help_text="In acres. The portal needs it to write the maintenance agreement for you.",
    )
    installation_schedule = ProseField(
        rows=3, help_text="When it is built, in dates or in the order of the work."
    )
    maintenance_plan = ProseField(
        help_text="Each task and how often it is done, for the life of the practice."
    )
    construction = MoneyField(label="Estimated cost to build")
    yearly_operation = MoneyField(label="Estimated cost to operate, each year")
    yearly_maintenance = MoneyField(label="Estimated cost to maintain, each year")

    def prepare(self) -> None:
        kinds = [(key, kind.title) for key, kind in self.case.law.practices.items()]
        self.offer("kind", [("", "Choose one"), *kinds])

    def saved(self) -> dict[str, Any]:
        return vars(self.row) | self.row.costs if self.row else {}

    def save(self, copy: Submittal) -> None:
        answers = dict(self.cleaned_data)
        for name in Practice.COSTS:
            cost = answers.pop(name)
            answers[f"{name}_cents"] = None if cost is None else to_cents(cost)
        copy.practices.update_or_create(pk=self.row.pk if self.row else None, defaults=answers)


class AttachmentForm(StepForm):
    """Adds files, or changes one that is attached: the items it serves, or a new version."""

    heading = "Documents"
    always_required = ("uploads",)
    row: Attachment | None

    uploads = UploadsField(label="File")
    items = forms.MultipleChoiceField(
        label="What does it hold?",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Check all that apply: one PDF may hold them all. For a model file or other "
        "supporting material, check none.",
    )

    def prepare(self) -> None:
        if self.row:
            self.fields["uploads"] = UploadsField(
                label="New version", multiple=False, required=False
            )
        # Only paper may stand in for what the portal otherwise has typed in.
        held = self.row.items if self.row else []
        self.offered = [
            item
            for item in checklist.asked_items(self.copy)
            if self.copy.on_paper or not item.typed or item.key in held
        ]
        self.offer("items", [(item.key, item.title) for item in self.offered])
        if len(self.offered) == 1:
            self.fields["items"].help_text = ""
        elif not self.offered:
            del self.fields["items"]

    def saved(self) -> dict[str, Any]:
        if self.row:
            return {"items": [key for key in self.row.items if key not in self.copy.found_absent]}
        return {"items": [self.offered[0].key]} if len(self.offered) == 1 else {}

    def save(self, copy: Submittal) -> None:
        items = self.cleaned_data.get("items", [])
        for upload in self.cleaned_data["uploads"]:
            drafting.attach(copy, upload, items, replacing=self.row)
        if self.row and not self.cleaned_data["uploads"]:
            drafting.set_items(copy, self.row, items)
