from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import DateField, OneOf, ProseField
from casework.forms import CaseForm
from enforcement.orders.actions.ending import RETRACTABLE
from enforcement.orders.models import BINDING, OF_A_COURT, Kind
from standards.wording import short_date


class OnTheViolation(CaseForm):
    """Its grounds start from the violation's own words."""

    def prepare(self) -> None:
        self.fields["grounds"].initial = self.case.nature


class OnAnOrder(CaseForm):
    kinds: ClassVar[Sequence[Kind]] = ()

    order = OneOf(label="Which one")

    def prepare(self) -> None:
        self.offer("order", self.case.orders.standing(*self.kinds))


class StopWorkForm(OnTheViolation):
    # The limits keep the placard to one page.
    grounds = ProseField(
        label="What is in violation", max_length=600, help_text="The public sees it on the placard."
    )
    terms = ProseField(
        label="What must stop",
        rows=3,
        max_length=400,
        initial="All land-disturbing construction activity on this site, except work to control "
        "erosion or to correct the violation.",
    )
    release_terms = ProseField(label="What will get the order retracted", rows=3)
    uploads = UploadsField(label="Photos or other evidence", required=False)


class PostingForm(CaseForm):
    posted_on = DateField(label="Date posted", initial=timezone.localdate)
    where = forms.CharField(
        label="Where, and by whom", max_length=300, help_text="Such as: at the gate, by me."
    )
    uploads = UploadsField(label="Photo of the placard in place", required=False)


class EntryForm(CaseForm):
    entered_on = DateField(label="Date of entry", initial=timezone.localdate)
    grounds = ProseField(
        label="The damage that was likely",
        help_text="To properties, public facilities or waters of the state.",
    )
    terms = ProseField(label="Who entered, and what they did")
    uploads = UploadsField(label="Photos or other evidence", required=False)


class RepairForm(CaseForm):
    grounds = ProseField(
        label="The damage, and its cause",
        help_text="Name the facility or drainage way, and how the work departed from the plan.",
    )
    terms = ProseField(label="The repair that is required")
    due_on = DateField(label="Last day to finish it")
    uploads = UploadsField(label="Photos or other evidence", required=False)


class DatedOrder(OneOf):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} (due {short_date(obj.deadline.due_on)})"


class MoreTimeForm(OnAnOrder):
    kinds = (Kind.REPAIR,)

    order = DatedOrder(label="Which one")
    due_on = DateField(label="New last day")
    reason = forms.CharField(max_length=300, help_text="This goes in the letter.")


class RepairDoneForm(OnAnOrder):
    kinds = (Kind.REPAIR,)

    done_on = DateField(label="Date it was finished", initial=timezone.localdate)
    findings = ProseField(label="Who made the repair, and what you found", rows=3)
    uploads = UploadsField(label="Photos", required=False)


class IntentForm(OnTheViolation):
    grounds = ProseField(label="The condition or provision that is violated, and how")
    not_before = DateField(
        label="First day on which the permit may be suspended or revoked",
        help_text="Leave them time to get the letter and answer it.",
    )


class SuspensionForm(OnTheViolation):
    grounds = ProseField(label="The condition that is violated, and how")
    release_terms = ProseField(label="What will get the permit reinstated", rows=3)
    uploads = UploadsField(label="Evidence", required=False)


class RevocationForm(OnTheViolation):
    grounds = ProseField(label="The condition or provision that is violated, and how")
    uploads = UploadsField(label="Evidence", required=False)


class ReinstatementForm(CaseForm):
    reason = ProseField(label="Why it is reinstated", rows=3)


class RetractionForm(OnAnOrder):
    kinds = RETRACTABLE

    reason = ProseField(label="Why it is retracted", rows=3)


class ReferralForm(CaseForm):
    referred_on = DateField(label="Date referred", initial=timezone.localdate)
    terms = ProseField(
        label="What you ask for",
        help_text="Such as a forfeiture, a cease-and-desist order or an injunction.",
    )


class CourtOrderForm(CaseForm):
    kind = forms.TypedChoiceField(
        label="Kind of order",
        choices=[(kind.value, kind.label) for kind in OF_A_COURT],
        coerce=Kind,
        widget=forms.RadioSelect,
    )
    issued_on = DateField(label="Date of the order")
    court = forms.CharField(max_length=150)
    docket = forms.CharField(label="Court's case number", max_length=50, required=False)
    terms = ProseField(label="What it requires or forbids")
    uploads = UploadsField(label="Copy of the order", required=False)


class LiftingForm(OnAnOrder):
    kinds = BINDING

    ended_on = DateField(label="Date that it ended")
    reason = ProseField(label="The court, and what it ruled", rows=3)
    uploads = UploadsField(label="Copy of the ruling", required=False)


class StrikeForm(OnAnOrder):
    reason = forms.CharField(label="What the mistake was", max_length=300)
