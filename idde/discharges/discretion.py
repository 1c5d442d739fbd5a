"""Keeping a reporter out of what the responsible party will read."""

from casework.acts import Act
from idde.discharges import hooks
from idde.discharges.models import Discharge


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def mind_the_reporter(discharge: Discharge, act: Act, *texts: str) -> None:
    typed = _plain(" ".join(texts))
    names = (_plain(name) for find in hooks.REPORTERS for name in find(discharge))
    if any(name and name in typed for name in names):
        act.warn("This names someone who reported it, and the responsible party can read it.")
