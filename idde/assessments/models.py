from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import Self

from django.db import models
from django.utils import timezone

from casework.cases.models import ContactDetails, Party
from casework.costs.models import Work
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Stay, Stays
from casework.ledger.models import LedgerEntry
from casework.notices.models import Notice
from casework.parcels.models import Parcel
from idde.abatement.models import Abatement
from idde.discharges.models import Discharge
from standards.calendar import DAY
from standards.money import from_cents
from standards.wording import dollars

# Kinds of deadline.
TO_NOTIFY, TO_PAY = "cost_notice", "cost_payment"


class Reckoning(models.Model):
    """The Town's duty to tell the owner what one abatement cost (§ 266-30C)."""

    abatement = models.OneToOneField(Abatement, models.PROTECT, related_name="reckoning")
    deadline = models.OneToOneField(Deadline, models.PROTECT, related_name="+")
    works = models.ManyToManyField(Work, related_name="reckonings", help_text="What it cost.")
    waived_because = models.TextField(blank=True, help_text="Why nothing will be charged.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.abatement)

    @property
    def applies(self) -> bool:
        return bool(self.abatement.finished_on and not self.abatement.struck_on)

    @property
    def notices(self) -> Bills:
        return Bill.objects.standing().filter(works__reckonings=self).distinct()


class Bills(models.QuerySet["Bill"]):
    def standing(self) -> Self:
        return self.filter(withdrawn_on=None)

    def cost_notices(self) -> Self:
        return self.exclude(decision=None)

    def unmailed(self) -> Self:
        return self.standing().filter(mailed_on=None)

    def undecided(self) -> Self:
        """The Director has yet to withdraw or keep these, whose notice of violation has fallen."""
        return self.filter(pk__in=Basis.objects.undecided().values("bill"))

    def held(self) -> Self:
        """Protested, or for work whose notice of violation is appealed or has fallen."""
        stayed = Stay.objects.in_force().values("decision")
        appealed = Basis.objects.filter(abatement__citation__decision__in=stayed)
        contested = models.Q(decision__in=stayed) | models.Q(pk__in=appealed.values("bill"))
        return self.filter(contested) | self.undecided()

    def unpaid(self) -> Self:
        owed = models.Sum("entries__amount_cents", filter=models.Q(entries__reversal=None))
        owing = Bill.objects.annotate(cents=owed).filter(cents__gt=0)
        return self.standing().filter(pk__in=owing.values("pk"))


class Bill(ContactDetails):
    """A demand for the Town's costs, with the name and address to which it went.

    With a decision it is a cost notice, to an owner (§ 266-30C). Without one it is an invoice for
    expenses, to the violator (§ 266-34A), and can never become a lien.
    """

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="bills")
    number = models.CharField(max_length=30, unique=True)
    dated = models.DateField()
    works = models.ManyToManyField(Work, related_name="bills")
    parcels = models.ManyToManyField(Parcel, related_name="+", help_text="The land that bears it.")
    entries = models.ManyToManyField(LedgerEntry, related_name="bills")
    decision = models.OneToOneField(Decision, models.PROTECT, null=True, related_name="bill")
    letter = models.OneToOneField(Notice, models.PROTECT, null=True, related_name="bill")
    reader = models.ForeignKey(
        Party, models.PROTECT, null=True, related_name="bills", help_text="The owner, if let in."
    )
    mailed_on = models.DateField(null=True, blank=True)
    received_on = models.DateField(null=True, blank=True)
    pay_by = models.OneToOneField(
        Deadline, models.PROTECT, null=True, related_name="+", help_text="If a date was set."
    )
    withdrawn_on = models.DateField(null=True, blank=True)
    withdrawn_because = models.TextField(blank=True)

    objects = Bills.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title} to {self.full_name}"

    @property
    def title(self) -> str:
        return f"{'Cost notice' if self.decision_id else 'Invoice'} {self.number}"

    def entered_as(self, *kinds: str) -> Decimal:
        standing = self.entries.filter(reversal=None, kind__in=kinds)
        return from_cents(sum(entry.amount_cents for entry in standing))

    @property
    def cost(self) -> Decimal:
        """What it asked for when it was sent."""
        return sum((work.total for work in self.works.all()), Decimal())

    @property
    def amount(self) -> Decimal:
        """What it comes to after any decision of the board."""
        return self.entered_as(LedgerEntry.Kind.CHARGE, LedgerEntry.Kind.CREDIT)

    @property
    def paid(self) -> Decimal:
        return abs(self.entered_as(LedgerEntry.Kind.PAYMENT, LedgerEntry.Kind.REFUND))

    @property
    def balance(self) -> Decimal:
        """What is neither paid nor assessed. Below zero, too much was paid."""
        return self.entered_as(*LedgerEntry.Kind.values)

    @property
    def owed(self) -> Decimal:
        return max(self.balance, from_cents(0))

    @property
    def deadline(self) -> Deadline:
        """The time to protest, or a date to pay if that is no sooner."""
        protest = self.decision.appeal_deadline if self.decision else None
        return max(filter(None, (self.pay_by, protest)), key=lambda deadline: deadline.due_on)

    @property
    def protest(self) -> Stay | None:
        """One that is pending."""
        return self.decision.stays.in_force().first() if self.decision else None

    @property
    def appeals(self) -> Stays:
        """Those of the notices of violation under which the work was done."""
        return Stay.objects.filter(decision__in=self.bases.values("abatement__citation__decision"))

    @property
    def is_undecided(self) -> bool:
        return self.bases.undecided().exists()

    @property
    def hold(self) -> str:
        """What keeps it from becoming a lien, or keeps its lien from the county."""
        if protest := self.protest:
            return f"Protest {protest.appeal.number} is pending, and holds the lien."
        if stay := self.appeals.in_force().first():
            appeal = f"Appeal {stay.appeal.number} of the notice of violation"
            return f"{appeal} is pending, and holds the lien."
        if self.is_undecided:
            return (
                "The notice of violation no longer stands. That holds the lien until the "
                f"{self.discharge.law.town.director_title} withdraws the cost notice or keeps it."
            )
        return ""

    @property
    def first_day_to_assess(self) -> date:
        """After the time to protest and to pay, and not while anything held it."""
        stays = Stay.objects.filter(decision=self.decision) | self.appeals
        ended = stays.values_list("ended_on", flat=True)
        kept = self.bases.values_list("kept_on", flat=True)
        return max([self.deadline.due_on + DAY, *filter(None, [*ended, *kept])])

    @property
    def duty(self) -> Deadline | None:
        """The Town's time to mail this cost notice."""
        if not self.decision_id:
            return None
        every = Reckoning.objects.filter(abatement__discharge=self.discharge_id)
        every = every.filter(abatement__struck_on=None).order_by("deadline__due_on")
        reckoning = every.filter(works__bills=self).first() or every.last()
        return reckoning.deadline if reckoning else None

    @property
    def missed(self) -> Deadline | None:
        """The Town's own deadline, if this cost notice was not mailed by then."""
        duty = self.duty
        return duty if duty and (self.mailed_on or timezone.localdate()) > duty.due_on else None


class Bases(models.QuerySet["Basis"]):
    def live(self) -> Self:
        standing = self.filter(bill__withdrawn_on=None)
        return standing.exclude(bill__decision__on_appeal=Decision.OnAppeal.REVERSED)

    def fallen(self) -> Self:
        """The notice of violation was withdrawn or reversed."""
        return self.live().filter(abatement__citation__ending__gt="")

    def undecided(self) -> Self:
        return self.fallen().filter(kept_on=None)


class Basis(models.Model):
    """An abatement that a cost notice charges for, or adds expenses to."""

    bill = models.ForeignKey(Bill, models.PROTECT, related_name="bases")
    abatement = models.ForeignKey(Abatement, models.PROTECT, related_name="+")
    kept_on = models.DateField(null=True, blank=True, help_text="Although its notice had fallen.")
    kept_because = models.TextField(blank=True)

    objects = Bases.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "bases"

    def __str__(self) -> str:
        return f"{self.abatement}, in {self.bill.number}"


class Assessments(models.QuerySet["Assessment"]):
    def on(self, discharge: Discharge) -> Self:
        return self.filter(bill__discharge=discharge)

    def standing(self) -> Self:
        return self.filter(rescinded_on=None)

    def in_force(self) -> Self:
        """Those that are liens today."""
        return self.standing().filter(satisfied_on=None)

    def to_send(self) -> Self:
        """Due to go on the tax roll. Whatever would have held the levy holds one back."""
        return self.in_force().filter(sent_on=None).exclude(bill__in=Bill.objects.held())

    def to_revise(self) -> Self:
        sent = self.in_force().exclude(sent_on=None)
        return sent.exclude(sent_cents=-models.F("entry__amount_cents"))

    def to_recall(self) -> Self:
        """The county would collect these, although they were rescinded or paid at the office."""
        ended = models.Q(rescinded_on__isnull=False) | models.Q(payment__isnull=False)
        return self.filter(ended, sent_on__isnull=False, recalled_on=None)

    def for_the_county(self) -> Self:
        return self.to_send() | self.to_revise() | self.to_recall()


class Assessment(models.Model):
    """One parcel's special assessment, which is a lien on it for that amount (§ 266-30C)."""

    bill = models.ForeignKey(Bill, models.PROTECT, related_name="assessments")
    parcel = models.ForeignKey(Parcel, models.PROTECT, related_name="assessments")
    entry = models.OneToOneField(LedgerEntry, models.PROTECT, related_name="+")
    resolution = models.CharField(max_length=40)
    adopted_on = models.DateField()
    sent_on = models.DateField(null=True, blank=True, help_text="To the county, for the tax roll.")
    sent_cents = models.BigIntegerField(default=0, help_text="As last given to the county.")
    part_payments = models.ManyToManyField(LedgerEntry, related_name="+")
    recalled_on = models.DateField(null=True, blank=True, help_text="From the county.")
    satisfied_on = models.DateField(null=True, blank=True)
    payment = models.OneToOneField(
        LedgerEntry, models.PROTECT, null=True, related_name="+", help_text="If made at the office."
    )
    rescinded_on = models.DateField(null=True, blank=True)
    rescinded_because = models.TextField(blank=True)
    letters = models.ManyToManyField(Notice, related_name="assessments")

    objects = Assessments.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self._described(self.amount)

    def _described(self, amount: Decimal) -> str:
        return f"{dollars(amount)} on parcel {self.parcel}, by resolution {self.resolution}"

    @property
    def as_sent(self) -> str:
        """As the county has it, which may be from before a partial payment."""
        return self._described(from_cents(self.sent_cents))

    @property
    def amount(self) -> Decimal:
        """What was levied, less any partial payments."""
        return -self.entry.amount

    @property
    def paid_in_part(self) -> Decimal:
        return from_cents(-sum(payment.amount_cents for payment in self.part_payments.all()))

    @property
    def levied(self) -> Decimal:
        return self.amount + self.paid_in_part

    @property
    def errand(self) -> str:
        """What the county is to be asked, if this is among those `for_the_county`."""
        if not self.sent_on:
            return f"Put on the tax roll: {self}"
        if self.rescinded_on or self.satisfied_on:
            return f"Take off the tax roll: {self.as_sent}"
        return f"Change the amount on the tax roll to: {self}"

    @property
    def parcels_now(self) -> list[Parcel]:
        """A lien stays on the land when the land gets new numbers."""
        if not self.parcel.retired_on:
            return [self.parcel]
        return Parcel.objects.filter(pk=self.parcel_id).in_force()
