"""What hearings add to the page of a case. The app that owns the kind registers both."""

from typing import Any

from django.utils import timezone

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView, Panel
from casework.documents.fields import UploadsField
from casework.fields import DateField
from casework.forms import CaseForm
from casework.hearings import actions
from casework.hearings.matters import matter_of
from casework.hearings.models import Board


class FileDecisionForm(CaseForm):
    filed_on = DateField(
        label="Date it was filed",
        initial=timezone.localdate,
        help_text="The day that the signed decision reached the office, even if before today.",
    )
    uploads = UploadsField(label="Signed decision")


class FileDecision(ActView):
    act, form_class, previews = actions.file_decision, FileDecisionForm, True
    slug, title, group = "hearing-file-decision", "File the board's signed decision", menu.HEAR
    button, done = "File the decision", "The decision is filed."

    def show(self, form: CaseForm, **context: Any) -> Any:
        return super().show(form, item=actions.voted(self.case), **context)


def _hearings(view: CaseView) -> dict[str, Any] | None:
    if view.case.is_draft:
        return None
    matter = matter_of(view.case)
    items = list(view.case.hearings.order_by("pk").select_related("meeting__board"))
    waiting = matter.is_pending and not any(item.is_open for item in items)
    if not items and not waiting:
        return None
    return {"items": items, "waiting": waiting, "board": Board.of(matter.board)}


ACT_PAGES: list[type[ActView]] = [FileDecision]
PANEL = Panel("hearing", "Hearing", "hearings/panel.html", _hearings)
