"""One page for striking any of several kinds of entry that were made in error."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django import forms

from casework.acts import Act
from casework.forms import CaseForm
from casework.refusals import Refused


@dataclass(frozen=True)
class Entry:
    """Something on which nothing later rests. `words` names it in the middle of a sentence."""

    key: str
    words: str
    undo: Callable[[Act], None]
    staff_only: bool = False


def strike(act: Act, among: Iterable[Entry], key: str, code: str, reason: str) -> Entry:
    entry = next((entry for entry in among if entry.key == key), None)
    if not entry:
        raise Refused("That entry has changed meanwhile. Choose again.", "entry")
    entry.undo(act)
    text = f"Struck {entry.words}, as entered in error. {reason}"
    act.record(code, text, staff_only=entry.staff_only)
    return entry


class StrikeForm(CaseForm):
    entries: Callable[[Any], Iterable[Entry]]

    entry = forms.ChoiceField(label="Which entry", widget=forms.RadioSelect)
    reason = forms.CharField(label="What the mistake was", max_length=300)

    def prepare(self) -> None:
        entries = self.entries(self.case)
        self.offer("entry", [(e.key, e.words[0].upper() + e.words[1:]) for e in entries])
