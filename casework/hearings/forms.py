"""The forms for a board, its roster and its meetings."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, ClassVar

from django import forms
from django.db.models import Q
from django.forms import model_to_dict
from django.utils import timezone

from casework.acts import Outcome
from casework.fields import AnyOf, DateField, MoneyField, OneOf
from casework.forms import CaseForm, PlainForm
from casework.hearings import noticing, scheduling
from casework.hearings.figures import Figures
from casework.hearings.matters import Remedy, matter_of
from casework.hearings.models import Board, Item, Meeting, Office
from casework.people.models import User
from standards.wording import in_a_row


class TimeField(forms.TimeField):
    input_formats = ["%H:%M", "%H:%M:%S", "%I:%M%p", "%I%p"]
    default_error_messages = {"invalid": "Enter a time, like 6:30 pm."}

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TimeInput({"type": "time", "class": "narrow"}, "%H:%M")
        super().__init__(widget=widget, **kwargs)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = "".join(value.replace(".", "").split())
        return super().to_python(value)


class Moment(forms.Form):
    day = DateField(label="Date")
    time = TimeField()

    @property
    def moment(self) -> datetime:
        answers = self.cleaned_data
        return timezone.make_aware(datetime.combine(answers["day"], answers["time"]))

    def start_at(self, moment: datetime) -> None:
        local = timezone.localtime(moment)
        self.initial |= {"day": local.date(), "time": local.time()}  # type: ignore[operator]


class WithFigures(forms.Form):
    def ask_for_figures(self, remedies: Sequence[Remedy]) -> None:
        """Add a field for each figure that any of these remedies sets."""
        for name, kind in (("amount", MoneyField), ("due_on", DateField)):
            blanks = {r.motion.lower(): b for r in remedies if (b := getattr(r.blanks, name))}
            if blanks:
                first = next(iter(blanks.values()))
                lead = "Needed to" if first.needed else "If one is set. Only to"
                hint = f"{lead} {in_a_row(blanks, 'or')}."
                self.fields[name] = kind(label=first.label, required=False, help_text=hint)

    @property
    def figures(self) -> Figures:
        return Figures(self.cleaned_data.get("amount"), self.cleaned_data.get("due_on"))


class BoardForm(PlainForm):
    name = forms.CharField(max_length=100)
    seats = forms.IntegerField(
        min_value=1,
        max_value=25,
        widget=forms.NumberInput({"class": "narrow"}),
        help_text="Filled or not, and not counting alternates. A quorum is a majority of them.",
    )
    place = forms.CharField(label="Usual place of meeting", max_length=200, required=False)
    newspaper = forms.CharField(label="Official newspaper", max_length=100, required=False)
    notice_class = forms.TypedChoiceField(
        label="Newspaper notice of a hearing",
        coerce=int,
        widget=forms.RadioSelect,
        choices=[
            (0, "None"),
            (1, "Class 1: one insertion"),
            (2, "Class 2: two insertions, in consecutive weeks"),
            (3, "Class 3: three insertions, in consecutive weeks"),
        ],
    )

    def __init__(self, data: Any, *, board: Board) -> None:
        super().__init__(data, initial=model_to_dict(board))
        if not board.hears_zoning:
            del self.fields["newspaper"], self.fields["notice_class"]
            self.fields["seats"].help_text = "Filled or not. A quorum is a majority of them."


class MemberForm(PlainForm):
    name = forms.CharField(max_length=150)
    office = forms.ChoiceField(
        choices=Office.choices, widget=forms.RadioSelect, initial=Office.MEMBER
    )
    user: forms.Field = forms.ModelChoiceField(
        None,
        label="Account",
        required=False,
        empty_label="None: give them packets on paper",
        help_text=(
            "An account is offered here once its owner accepts an invitation, "
            "sent from the staff settings."
        ),
    )
    serving = forms.BooleanField(label="Now serving", required=False, initial=True)

    def __init__(self, data: Any, *, board: Board, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        accounts = Q(groups__name=board.role, is_active=True) | Q(pk=initial.get("user"))
        self.fields["user"].queryset = User.objects.filter(accounts).distinct()  # type: ignore[attr-defined]
        if not board.hears_zoning:
            offices = [choice for choice in Office.choices if choice[0] != Office.ALTERNATE]
            self.fields["office"].choices = offices  # type: ignore[attr-defined]


class ScheduleForm(Moment, PlainForm):
    place = forms.CharField(max_length=200)


class StepForm(CaseForm):
    """One of the forms on a clerk's page. `subject` is the page's meeting or item."""

    slug: ClassVar[str]
    section: ClassVar[str]
    button: ClassVar[str]
    done: ClassVar[str] = "Saved."

    def __init__(self, data: Any = None, files: Any = None, *, subject: Any, user: User) -> None:
        self.subject = subject
        super().__init__(data, files, case=None, user=user, auto_id=f"{self.slug}_%s")

    def perform(self) -> Outcome:
        raise NotImplementedError


class MeetingForm(StepForm):
    subject: Meeting


class Move(ScheduleForm, MeetingForm):
    slug, section, button, done = "move", "change", "Move the meeting", "The meeting is moved."

    def prepare(self) -> None:
        self.initial = {"place": self.subject.place}
        self.start_at(self.subject.starts_at)

    def perform(self) -> Outcome:
        place = self.cleaned_data["place"]
        return scheduling.move(self.subject, self.user, starts_at=self.moment, place=place)


class Cancel(MeetingForm):
    slug, section, button = "cancel", "change", "Cancel the meeting"
    done = "The meeting is canceled, and its matters are waiting for a new date."
    reason = forms.CharField(max_length=300, help_text="Parties who had notice are told why.")

    def perform(self) -> Outcome:
        return scheduling.cancel(self.subject, self.user, **self.cleaned_data)


class AddMatter(MeetingForm):
    slug, section, button, done = "matter", "agenda", "Put it on the agenda", "It is on the agenda."
    case = OneOf(label="Waiting for a date")

    def prepare(self) -> None:
        self.waiting = scheduling.unscheduled(self.subject.board.role)
        self.offer("case", self.waiting)
        self.fields["case"].label_from_instance = (  # type: ignore[attr-defined]
            lambda case: f"{case.number}: {matter_of(case.reread()).brief().subject}"
        )

    def perform(self) -> Outcome:
        return scheduling.add_matter(self.subject, self.user, **self.cleaned_data)


class AddBusiness(MeetingForm):
    slug, section, button, done = "business", "agenda", "Add it", "It is on the agenda."
    business = forms.CharField(
        label="Subject",
        max_length=300,
        help_text="As the public will read it, like “Approve the minutes of the last meeting.”",
    )

    def perform(self) -> Outcome:
        return scheduling.add_business(self.subject, self.user, **self.cleaned_data)


class Reorder(MeetingForm):
    slug, section, button, done = "reorder", "agenda", "", "The order is changed."
    item = OneOf()
    by = forms.TypedChoiceField(coerce=int, choices=[(-1, "Up"), (1, "Down")])

    def prepare(self) -> None:
        self.offer("item", self.subject.items.listed())

    def perform(self) -> Outcome:
        return scheduling.reorder(self.subject, self.user, **self.cleaned_data)


class TakeOff(MeetingForm):
    slug, section, button, done = "remove", "agenda", "Take it off", "It is off the agenda."
    item = OneOf()
    reason = forms.CharField(max_length=300, help_text="Parties who had notice are told why.")

    def prepare(self) -> None:
        self.offer("item", self.subject.items.listed())

    def perform(self) -> Outcome:
        answers = self.cleaned_data
        return scheduling.take_off(answers["item"], self.user, reason=answers["reason"])


class Publish(MeetingForm):
    slug, section, button = "publish", "newspaper", "Record the insertion"
    done = "The insertion is recorded."
    published_on = DateField(label="Date it appeared")
    newspaper = forms.CharField(max_length=100)
    items = AnyOf(label="Hearings that it named")

    def prepare(self) -> None:
        named = [item.pk for item in self.subject.hearings()]
        self.offer("items", Item.objects.filter(pk__in=named))
        self.initial = {"newspaper": self.subject.board.newspaper, "items": named}

    def perform(self) -> Outcome:
        return noticing.record_publication(self.subject, self.user, **self.cleaned_data)


class StrikePublication(MeetingForm):
    slug, section, button, done = "unpublish", "newspaper", "Strike it", "The insertion is struck."
    publication = OneOf(label="Entered in error")

    def prepare(self) -> None:
        self.offer("publication", self.subject.publications.all())

    def perform(self) -> Outcome:
        return noticing.strike_publication(self.subject, self.user, **self.cleaned_data)


class Post(Moment, MeetingForm):
    slug, section, button = "post", "posting", "Record the posting"
    done = "The posting is recorded."
    where = forms.CharField(label="Where it was posted, and who was told", max_length=300)

    def prepare(self) -> None:
        posted = self.subject.board.meetings.exclude(posted_where="").last()
        self.initial = {"where": self.subject.posted_where or (posted and posted.posted_where)}
        self.start_at(self.subject.posted_at or timezone.now())

    def perform(self) -> Outcome:
        where = self.cleaned_data["where"]
        return noticing.record_posting(self.subject, self.user, posted_at=self.moment, where=where)


class NotifyParties(MeetingForm):
    slug, section, button = "notify", "parties", "Send the notices"
    done = "The notices are sent. Any that go by mail are on the dashboard, to be printed."

    def perform(self) -> Outcome:
        return noticing.notify_parties(self.subject, self.user)


class SendPackets(MeetingForm):
    slug, section, button = "packets", "members", "E-mail the members a link"
    done = "Each member with an account has been sent the link."

    def perform(self) -> Outcome:
        return noticing.send_packets(self.subject, self.user)
