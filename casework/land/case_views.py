"""What a permit, an agreement or a practice shows of its land, and the acts on it."""

import re
from fractions import Fraction
from math import lcm
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView, Panel
from casework.forms import CaseForm
from casework.land import actions, shares
from casework.land.fields import ParcelsField
from casework.land.models import Ownership
from casework.parcels import numbers
from standards import wording

# More parcels than this are summed up, with the whole list folded away.
LISTED = 8


class ParcelsForm(CaseForm):
    parcels = ParcelsField(rows=4)
    reason = forms.CharField(max_length=300, help_text="The parties can read this in the history.")

    def prepare(self) -> None:
        self.initial["parcels"] = self.case.parcels.in_force()


class ChangeParcels(ActView):
    act, form_class = actions.change_parcels, ParcelsForm
    slug, title, group = "land-parcels", "Change the parcels", menu.KEEP
    button, done = "Save the parcels", "The parcels are changed."


class ShareField(forms.CharField):
    """Cleans to an exact fraction, or to None if it is left blank."""

    SHARE = re.compile(r"\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)%?", re.ASCII)

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"class": "narrow", "autocomplete": "off"})
        super().__init__(max_length=100, required=False, widget=widget, **kwargs)

    def clean(self, value: Any) -> Fraction | None:
        typed = re.sub(r"\s*([/%])\s*", r"\1", super().clean(value))
        if typed and not self.SHARE.fullmatch(typed):
            raise ValidationError("Enter a number like 2, 12.5 or 1/30, or 0 for no share.")
        return Fraction(typed.removesuffix("%")) if typed else None


class SharesForm(CaseForm):
    """A box for each parcel and one for all the rest, so that 200 equal lots take one entry."""

    all_optional = True
    # Half of the last place of a percentage such as 3.33.
    ROUNDING = Fraction(1, 200)

    measure = forms.ChoiceField(
        label="The shares are given as",
        widget=forms.RadioSelect,
        choices=[
            ("weights", "Weights, such as acres or dwelling units"),
            ("percentages", "Percentages, which add up to 100"),
            ("fractions", "Fractions, which add up to 1"),
        ],
    )
    reason = forms.CharField(
        label="Where they come from",
        max_length=300,
        help_text="Such as the section of the agreement or of the covenants.",
    )
    rest = ShareField(label="Share of each parcel that is left blank below")

    def prepare(self) -> None:
        now = shares.kept_on(self.case)
        self.parcels = {f"share_{parcel.pk}": parcel for parcel in now}
        scale = lcm(*(share.denominator for share in now.values()))
        scale = scale if scale <= 10_000 else 1
        usual = shares.grouped(now)[0][0] if len(now) > LISTED else None
        self.initial["measure"] = "weights"
        self.initial["rest"] = "" if usual is None else str(usual * scale)
        for name, parcel in self.parcels.items():
            self.fields[name] = ShareField(label=parcel.number, help_text=parcel.address)
            self.initial[name] = "" if now[parcel] == usual else str(now[parcel] * scale)

    def general(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.parcels]

    def boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.parcels]

    def clean(self) -> None:
        if self.errors:
            return
        if {name for name in self.data if name.startswith("share_")} - set(self.parcels):
            raise ValidationError("The parcels have changed since you began. Check each share.")
        given = self.cleaned_data
        self.weights = {
            parcel: given["rest"] if given[name] is None else given[name]
            for name, parcel in self.parcels.items()
        }
        if blank := [parcel for parcel, weight in self.weights.items() if weight is None]:
            raise ValidationError(f"Enter a share for {numbers.in_words(blank)}, or 0 for none.")
        typed = (self.data.get(name, "") for name in ("rest", *self.parcels))
        if given["measure"] != "percentages" and any("%" in share for share in typed):
            self.add_error("measure", "You typed a percent sign. Choose percentages, or remove it.")
            return
        total = sum(self.weights.values())
        if given["measure"] == "fractions" and total != 1:
            raise ValidationError(f"The fractions add up to {total}, not 1.")
        slack = self.ROUNDING * len(self.weights)
        if given["measure"] == "percentages" and abs(total - 100) > slack:
            raise ValidationError(f"The percentages add up to {wording.number(total)}, not 100.")

    def arguments(self) -> dict[str, Any]:
        return {"weights": self.weights, "reason": self.cleaned_data["reason"]}


class SetShares(ActView):
    act, form_class = actions.set_shares, SharesForm
    slug, title, group = "land-shares", "Set the cost shares", menu.KEEP
    button, done = "Save the shares", "The cost shares are set."
    template_name = "land/shares.html"


def _land(page: CaseView) -> dict[str, Any]:
    """Owners are loaded only for staff."""
    case, keeper = page.case, page.case.shares_kept_on
    now = shares.shares_of(case)
    owners = Ownership.objects.current().filter(parcel__in=now) if page.as_staff else ()
    owner_of = {owner.parcel_id: owner for owner in owners}
    return {
        "rows": [(p, shares.share_in_words(s), owner_of.get(p.pk)) for p, s in now.items()],
        "groups": [
            (numbers.in_words(parcels), len(parcels), share and shares.share_in_words(share))
            for share, parcels in (shares.grouped(now) if len(now) > LISTED else ())
        ],
        "keeper": keeper if keeper.pk != case.pk else None,
        "sees_keeper": keeper.pk != case.pk and bool(keeper.roles_of(page.user)),
        "passages": case.passages.select_related("renumbering"),
    }


PANEL = Panel("parcels", "Parcels and cost shares", "land/panel.html", _land)
