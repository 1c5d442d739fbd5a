from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import (
    DateField,
    MoneyField,
    NumberField,
    OneOf,
    ParagraphsField,
    ProseField,
)
from casework.forms import CaseForm, PlainForm, ReceivedOn
from permits.guarantees.account import Account, Holding, secured_work, unclaimed_work
from permits.guarantees.actions import drawing, releasing
from permits.guarantees.actions.posting import Paper
from permits.guarantees.models import Instrument
from standards.guarantee import NOTHING, Guarantee, Part, propose
from standards.wording import dollars, short_date

CENT = Decimal("0.01")


def take_amounts(answers: dict[str, Any]) -> Guarantee:
    return Guarantee(*(answers.pop(part) or NOTHING for part in Part))


def take_paper(answers: dict[str, Any]) -> Paper:
    return Paper(*(answers.pop(name) for name in PaperFields.base_fields))


class GuaranteeForm(CaseForm):
    def offer_instruments(self, holdings: Iterable[Holding]) -> None:
        """Where the choice is optional, it is asked only if there is one to make."""
        field: Any = self.fields["instrument"]
        found = {holding.instrument.pk: holding for holding in holdings}
        if not field.required and len(found) < 2 and not any(h.is_expired for h in found.values()):
            del self.fields["instrument"]
            return
        field.label_from_instance = lambda instrument: _label(found[instrument.pk])
        self.offer("instrument", self.case.instruments.filter(pk__in=found))

    def offer_copies(self) -> None:
        if copies := self.case.guarantee_copies.waiting():
            self.offer("copy", copies)
            self.fields["copy"].initial = copies[0].pk if len(copies) == 1 else None
        else:
            del self.fields["copy"]


def _label(holding: Holding) -> str:
    parts = (f"{dollars(holding.held.of(p))} for {p}" for p in Part if holding.held.of(p))
    tense = "expired" if holding.is_expired else "expires"
    expiry = f"; {tense} {short_date(holding.expires_on)}" if holding.expires_on else ""
    return f"{holding.instrument} ({', '.join(parts)}{expiry})"


class AmountFields(forms.Form):
    construction = MoneyField(label="Construction part", required=False)
    maintenance = MoneyField(label="Maintenance part", required=False)


class PaperFields(forms.Form):
    kind = forms.TypedChoiceField(
        label="Form of guarantee",
        choices=Instrument.Kind.choices,
        coerce=Instrument.Kind,
        widget=forms.RadioSelect,
    )
    issuer = forms.CharField(
        max_length=100, required=False, help_text="The bank or surety. Not needed for cash."
    )
    number = forms.CharField(
        max_length=50, required=False, help_text="For cash, the check or receipt number, if any."
    )
    expires_on = DateField(
        label="Date it expires",
        required=False,
        help_text="Its last good day. Leave blank for cash, or a bond that runs until released.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("issuer", "number", "expires_on"):  # Only cash can do without them.
            self.fields[name].shown_as_required = True  # type: ignore[attr-defined]


class ScanFields(ReceivedOn):
    copy = OneOf(
        label="Copy that the holder sent", required=False, blank=True, empty_label="None of these"
    )
    uploads = UploadsField(
        label="Scan",
        required=False,
        help_text="Needed for a bond or a letter of credit, unless the holder sent a copy.",
    )


class RequireForm(AmountFields, CaseForm):
    reason = ProseField(label="Reason", rows=3, help_text="The letter gives this as written.")

    def prepare(self) -> None:
        law = self.case.law
        proposed = propose((practice.costs for practice in self.case.planned.all()), law)
        self.initial.update(vars(self.case.guarantee or proposed))
        years = law.guarantee.maintenance_years
        basis = {Part.CONSTRUCTION: "to build", Part.MAINTENANCE: f"for {years} years of upkeep"}
        for part in Part:
            estimate = f"The plan estimates {dollars(proposed.of(part))} {basis[part]}."
            if not proposed.of(part):
                estimate = "The plan gives no estimate for this part."
            self.fields[part].help_text = f"{estimate} Enter 0 for none."
            self.fields[part].required = True

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        return {"guarantee": take_amounts(answers), **answers}


class CopyForm(CaseForm):
    uploads = UploadsField(label="The bond, the letter of credit or its renewal")
    remarks = ProseField(label="Anything that we should know", rows=3, required=False)


class DeclineForm(CaseForm):
    copy = OneOf(label="Copy")
    reason = ProseField(label="What is wrong, and what to send instead", rows=3)

    def prepare(self) -> None:
        self.offer("copy", self.case.guarantee_copies.waiting())


class PostForm(ScanFields, AmountFields, PaperFields, GuaranteeForm):
    headings = {"construction": "What it secures", "received_on": "For the file"}

    def prepare(self) -> None:
        unposted = Account.of(self.case).unposted
        for part in Part:
            self.initial[part] = unposted.of(part) or None
            self.fields[part].help_text = (
                f"{dollars(unposted.of(part))} is still to be posted."
                if unposted.of(part)
                else "Nothing more is required for this part."
            )
        self.offer_copies()

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        return {"paper": take_paper(answers), "amounts": take_amounts(answers), **answers}


class ReplaceForm(ScanFields, PaperFields, GuaranteeForm):
    instrument = OneOf(label="Instrument to give back")

    field_order = ["instrument"]
    headings = {"kind": "What replaces it", "received_on": "For the file"}

    def prepare(self) -> None:
        self.offer_instruments(Account.of(self.case).holdings)
        self.offer_copies()

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        return {"paper": take_paper(answers), **answers}


class RenewForm(ScanFields, GuaranteeForm):
    instrument = OneOf(label="Instrument")
    expires_on = DateField(label="New expiration date")

    field_order = ["instrument", "expires_on"]

    def prepare(self) -> None:
        self.offer_instruments(h for h in Account.of(self.case).holdings if h.expires_on)
        self.offer_copies()


class StageForm(GuaranteeForm):
    stage = forms.CharField(
        label="Stage that is finished", max_length=200, help_text="Such as: pond graded and seeded."
    )
    percent = NumberField(
        label="Percentage",
        unit="%",
        required=False,
        min_value=CENT,
        max_value=100,
        decimal_places=2,
    )
    amount = MoneyField(label="Or an amount", required=False, min_value=CENT)
    instrument = OneOf(
        label="Release from", required=False, blank=True, empty_label="Whichever expires first"
    )

    all_optional = True

    def prepare(self) -> None:
        account = Account.of(self.case)
        whole, held = self.case.guarantee.construction, account.held.construction
        self.fields["percent"].help_text = (
            f"This stage's own share of the {dollars(whole)} required for construction, "
            "not counting earlier stages."
        )
        self.fields["amount"].help_text = f"{dollars(held)} is held for construction."
        self.offer_instruments(h for h in account.holdings if h.held.construction)


class FinalReleaseForm(CaseForm):
    part: Part

    amount = MoneyField(label="Amount to release", min_value=CENT)
    kept_because = ProseField(
        label="Reason for keeping any of it",
        rows=2,
        required=False,
        help_text="Needed if you keep more than the unrecovered costs.",
    )

    def prepare(self) -> None:
        held, costs = Account.of(self.case).held.of(self.part), releasing.unrecovered(self.case)
        less = f" Unrecovered costs come to {dollars(costs)}." if costs else ""
        self.fields["amount"].help_text = f"{dollars(held)} is held for {self.part}.{less}"
        self.initial["amount"] = held - costs if held > costs else None


class AsBuiltsReleaseForm(FinalReleaseForm):
    part = Part.CONSTRUCTION


class HandoverReleaseForm(FinalReleaseForm):
    part = Part.MAINTENANCE


class NoticeForm(CaseForm):
    failures = ParagraphsField(
        label="Requirements that have not been met",
        help_text="Leave a blank line between them. The letter numbers them.",
    )
    cure_by = DateField(
        label="Last day to correct it",
        required=False,
        help_text="If you give one, nothing can be drawn on this notice until it has passed.",
    )


class WithdrawNoticeForm(CaseForm):
    notice = OneOf(label="Notice")
    reason = forms.CharField(max_length=300, help_text="Such as: the outlet has been repaired.")

    def prepare(self) -> None:
        self.offer("notice", self.case.default_notices.standing())


class DrawForm(GuaranteeForm):
    notice = OneOf(
        label="Written notice that it rests on",
        error_messages={
            "required": "A draw needs a written notice. Choose one, or give one first."
        },
    )
    work = OneOf(label="Work that it pays for")
    part = forms.TypedChoiceField(label="Part to draw on", coerce=Part, widget=forms.RadioSelect)
    amount = MoneyField(
        label="Amount",
        required=False,
        min_value=CENT,
        help_text="Leave blank to draw as much of the unrecovered cost as that part can pay.",
    )
    instrument = OneOf(
        label="Draw from",
        required=False,
        blank=True,
        empty_label="Cash first, then whichever expires first",
    )

    def prepare(self) -> None:
        account, works = Account.of(self.case), unclaimed_work(self.case)
        self.offer("notice", self.case.default_notices.standing())
        field: Any = self.fields["work"]
        field.label_from_instance = lambda work: f"{work}: {dollars(work.unclaimed)} unrecovered"
        self.offer("work", secured_work(self.case).filter(pk__in=[work.pk for work in works]))
        held = {part: account.held.of(part) for part in Part if account.held.of(part)}
        self.offer("part", [(p, f"{p.capitalize()}: {dollars(held[p])} held") for p in held])
        if len(works) == 1 and (usual := drawing.usual_part(self.case, works[0])) in held:
            self.initial["part"] = usual
        self.offer_instruments(account.holdings)


class StrikeForm(CaseForm):
    movement = OneOf(label="Entry to strike")
    reason = forms.CharField(max_length=300, help_text="Such as: check returned, or wrong amount.")

    def prepare(self) -> None:
        field: Any = self.fields["movement"]
        field.label_from_instance = lambda each: f"{each} ({each.first_lines[-1].instrument})"
        movements = self.case.movements.standing()
        self.offer("movement", movements.prefetch_related("lines__entry", "lines__instrument"))


class AmendForm(PaperFields, GuaranteeForm):
    instrument = OneOf(label="Instrument")
    reason = forms.CharField(max_length=300, help_text="Such as: the number was mistyped.")

    field_order = ["instrument"]
    headings = {"kind": "What it should say"}

    def prepare(self) -> None:
        holdings = Account.of(self.case).holdings
        self.offer_instruments(holdings)
        named = str(self.initial.get("instrument") or self.fields["instrument"].initial)
        for chosen in (h.instrument for h in holdings if str(h.instrument.pk) == named):
            self.initial["instrument"] = chosen.pk
            self.initial.update({name: getattr(chosen, name) for name in PaperFields.base_fields})

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        return {"paper": take_paper(answers), **answers}


class AsOfForm(PlainForm):
    as_of = DateField(label="As of the end of", required=False, help_text="")

    all_optional = True

    def clean_as_of(self) -> Any:
        day, today = self.cleaned_data["as_of"], timezone.localdate()
        if day and day > today:
            raise forms.ValidationError("That day has not come yet. Enter today or an earlier day.")
        return day or today
