"""The forms on which the clerk records the hearing of one item."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.db.models import Q

from casework.acts import Outcome
from casework.documents.fields import UploadsField
from casework.fields import OneOf, ProseField
from casework.hearings import recording, roster
from casework.hearings.forms import StepForm, WithFigures
from casework.hearings.models import Comment, Exhibit, Item, Member, Motion, Seat, Vote
from casework.refusals import Refused

CONTINUE, OTHER = "continue", "other"


class ItemForm(StepForm):
    subject: Item


class Roll(ItemForm):
    slug, section, button, done = "roll", "roll", "Save the roll call", "The roll call is saved."

    def prepare(self) -> None:
        item = self.subject
        listed = Q(serving=True) | Q(pk__in=item.seats.values("member"))
        members = list(item.meeting.board.members.filter(listed))
        self.regulars = [member for member in members if not member.is_alternate]
        self.alternates = [member for member in members if member.is_alternate]
        interested = roster.interested(item)
        notes = dict.fromkeys(interested, "Appears to be a party, and should be recused.")
        for member in self.regulars:
            self.fields[f"member_{member.pk}"] = forms.ChoiceField(
                label=member.name,
                choices=Seat.Presence.choices,
                widget=forms.RadioSelect,
                help_text=notes.get(member, ""),
            )
        for member in self.alternates:
            self.fields[f"alternate_{member.pk}"] = forms.ModelChoiceField(
                Member.objects.filter(pk__in=[regular.pk for regular in self.regulars]),
                label=f"{member.name}, alternate, sits in place of",
                required=False,
                empty_label="Nobody",
                help_text=notes.get(member, ""),
            )
        self.all_optional = True
        self.initial = self.as_last_called(interested)

    def as_last_called(self, interested: list[Member]) -> dict[str, Any]:
        """Who came carries over from the last item. A recusal is for one item alone."""
        own = list(self.subject.seats.all())
        latest = Seat.objects.filter(item__meeting=self.subject.meeting).last()
        seats = own or (list(latest.item.seats.all()) if latest else [])
        away = {seat.member_id for seat in seats if seat.presence == Seat.Presence.ABSENT}
        initial: dict[str, Any] = {}
        for seat in seats:
            if seat.in_place_of_id:
                if own or seat.in_place_of_id in away:
                    initial[f"alternate_{seat.member_id}"] = seat.in_place_of_id
            elif own or seat.member_id in away:
                initial[f"member_{seat.member_id}"] = seat.presence
            elif seat.member not in interested:
                initial[f"member_{seat.member_id}"] = Seat.Presence.PRESENT
        return initial

    def perform(self) -> Outcome:
        answers = self.cleaned_data
        standing_in = {member: answers[f"alternate_{member.pk}"] for member in self.alternates}
        return recording.call_roll(
            self.subject,
            self.user,
            presence={member: answers[f"member_{member.pk}"] for member in self.regulars},
            alternates={alternate: member for alternate, member in standing_in.items() if member},
        )


class AddExhibit(ItemForm):
    slug, section, button, done = "exhibit", "exhibits", "Add the exhibit", "The exhibit is added."
    all_optional = True
    description = forms.CharField(label="What it is", max_length=200)
    offered_by = forms.CharField(max_length=150)
    uploads = UploadsField(label="Scan or photo of it", multiple=False, required=False)
    document: forms.Field = forms.ModelChoiceField(
        None, label="Or a document already on the case", required=False
    )

    def prepare(self) -> None:
        self.offer_if_any("document", self.subject.case and recording.offerable(self.subject))

    def perform(self) -> Outcome:
        return recording.add_exhibit(self.subject, self.user, **self.cleaned_data)


class AddComment(ItemForm):
    slug, section, button, done = "comment", "comments", "Add the comment", "The comment is added."
    speaker = forms.CharField(label="Who spoke or wrote", max_length=150)
    said = ProseField(label="What they said", rows=3)

    def perform(self) -> Outcome:
        return recording.add_comment(self.subject, self.user, **self.cleaned_data)


class Summarize(ItemForm):
    slug, section, button = "discussion", "comments", "Save the summary"
    discussion = ProseField(label="Summary of the board's discussion", required=False)

    def prepare(self) -> None:
        self.initial = {"discussion": self.subject.discussion}

    def perform(self) -> Outcome:
        return recording.summarize(self.subject, self.user, **self.cleaned_data)


class AddMotion(WithFigures, ItemForm):
    slug, section, button, done = (
        "motion",
        "motions",
        "Record the motion",
        "The motion is recorded.",
    )
    all_optional = True
    what = forms.ChoiceField(label="The motion is to", widget=forms.RadioSelect)
    continue_to = OneOf(label="Continue it to", required=False)
    text = ProseField(label="Words of the motion", rows=2, required=False)
    terms = ProseField(label="Terms or conditions", rows=3, required=False)
    reasons = ProseField(
        label="The board's reasons",
        required=False,
        help_text="Needed if the motion carries. They go in the written decision, which is public.",
    )
    mover: forms.Field = forms.ModelChoiceField(None, label="Moved by", empty_label="Choose one")
    seconder: forms.Field = forms.ModelChoiceField(
        None, label="Seconded by", required=False, empty_label="Nobody"
    )

    def prepare(self) -> None:
        item = self.subject
        undecided = not item.ruling and not item.continued_to
        self.remedies = item.matter.remedies() if item.case and undecided else ()
        choices = [(remedy.key, remedy.motion) for remedy in self.remedies]
        self.offer_if_any("continue_to", undecided and recording.later_meetings(item))
        if "continue_to" in self.fields:
            self.fields["continue_to"].label_from_instance = lambda meeting: meeting.when  # type: ignore[attr-defined]
            choices.append((CONTINUE, "Continue it to a later meeting"))
        self.offer("what", [*choices, (OTHER, "Do something else" if choices else "Do as follows")])
        needing = [remedy.motion.lower() for remedy in self.remedies if remedy.needs_terms]
        needed = f"Needed to {' or to '.join(needing)}." if needing else "If there are any."
        self.fields["terms"].help_text = needed
        findings = {
            f"finding_{remedy.key}_{place}": ProseField(
                label=f"Finding: {finding}",
                help_text=f"Needed to {remedy.motion.lower()}. Give the facts that show it.",
                rows=2,
                required=False,
            )
            for remedy in self.remedies
            for place, finding in enumerate(remedy.findings)
        }
        self.fields |= findings
        self.ask_for_figures(self.remedies)
        self.order_fields(["what", "continue_to", "text", *findings, "amount", "due_on"])
        self.sitting = [seat.member for seat in item.sitting]
        for name in ("mover", "seconder"):
            self.offer(name, Member.objects.filter(pk__in=[member.pk for member in self.sitting]))
        for member in self.sitting:
            self.fields[f"vote_{member.pk}"] = forms.ChoiceField(
                label=f"Vote of {member.name}",
                choices=Vote.Choice.choices,
                widget=forms.RadioSelect,
                required=False,
            )

    def perform(self) -> Outcome:
        answers, what = self.cleaned_data, self.cleaned_data["what"]
        moved: dict[str, Any] = {"text": answers["text"]}
        if what == CONTINUE:
            if not answers["continue_to"]:
                raise Refused("Choose the meeting.", "continue_to")
            moved = {"continue_to": answers["continue_to"]}
        elif what != OTHER:
            count = len(recording.remedy_of(self.subject, what).findings)
            moved = {name: answers[name] for name in ("terms", "reasons")}
            moved |= {
                "remedy": what,
                "figures": self.figures,
                "facts": [answers[f"finding_{what}_{n}"] for n in range(count)],
            }
        votes = {member: answers[f"vote_{member.pk}"] for member in self.sitting}
        return recording.record_motion(
            self.subject,
            self.user,
            mover=answers["mover"],
            seconder=answers["seconder"],
            votes={member: vote for member, vote in votes.items() if vote},
            **moved,
        )


class Reword(WithFigures, ItemForm):
    slug, section, button = "reword", "motions", "Save the wording"
    all_optional = True
    terms = ProseField(label="Terms or conditions", rows=3, required=False)
    reasons = ProseField(label="The board's reasons", required=False)

    def prepare(self) -> None:
        self.findings: list[str] = []
        if (ruling := self.subject.ruling) is None or not self.subject.is_live:
            return
        initial = {"terms": ruling.terms, "reasons": ruling.reasons}
        figures = asdict(ruling.figures).items()
        initial |= {name: figure for name, figure in figures if figure is not None}
        remedy = recording.remedy_of(self.subject, ruling.remedy)
        self.ask_for_figures([remedy])
        for place, (finding, found) in enumerate(
            zip(remedy.findings, ruling.findings, strict=False)
        ):
            name = f"finding_{remedy.key}_{place}"
            self.findings.append(name)
            self.fields[name] = ProseField(label=f"Finding: {finding}", rows=2)
            initial[name] = found["text"].removeprefix(f"{finding.text}: ")
        self.initial = initial

    def perform(self) -> Outcome:
        words = {name: self.cleaned_data[name] for name in ("terms", "reasons")}
        facts = [self.cleaned_data[name] for name in self.findings]
        return recording.reword(self.subject, self.user, facts=facts, figures=self.figures, **words)


class LetStand(WithFigures, ItemForm):
    slug, section, button = "stand", "motions", "Record the declaration"
    reasons = ProseField(label="Reasons given by those who voted against", rows=3)

    def prepare(self) -> None:
        if self.subject.case:
            self.ask_for_figures(self.subject.matter.remedies()[:1])

    def perform(self) -> Outcome:
        reasons = self.cleaned_data["reasons"]
        return recording.let_stand(self.subject, self.user, reasons=reasons, figures=self.figures)


class HoldOver(ItemForm):
    slug, section, button, done = "hold", "motions", "Continue it", "It is continued."
    continue_to = OneOf(label="Continue it to")
    reason = forms.CharField(max_length=300, help_text="For example, “There was no quorum.”")

    def prepare(self) -> None:
        self.later = recording.later_meetings(self.subject)
        self.offer("continue_to", self.later)
        self.fields["continue_to"].label_from_instance = lambda meeting: meeting.when  # type: ignore[attr-defined]

    def perform(self) -> Outcome:
        return recording.hold_over(self.subject, self.user, **self.cleaned_data)


class Strike(ItemForm):
    slug, section, button, done = "strike", "correct", "Strike it", "It is struck."
    entry = forms.ChoiceField(label="Entered in error", widget=forms.RadioSelect)
    reason = forms.CharField(label="What was wrong", max_length=300)

    def prepare(self) -> None:
        item = self.subject
        rows: list[Exhibit | Comment | Motion] = [
            *item.exhibits.all(),
            *item.comments.all(),
            *item.motions.all(),
        ]
        self.entries: dict[str, Any] = {f"{row._meta.model_name}-{row.pk}": row for row in rows}
        if item.continued_because:
            self.entries[CONTINUE] = None
        self.offer("entry", [(key, str(row or item.status)) for key, row in self.entries.items()])

    def perform(self) -> Outcome:
        entry, reason = self.entries[self.cleaned_data["entry"]], self.cleaned_data["reason"]
        return recording.strike(self.subject, self.user, entry=entry, reason=reason)
