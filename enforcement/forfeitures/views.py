from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import timezone

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView, Panel
from casework.downloads import download, table_of
from casework.formats import Table
from casework.ledger.models import Purpose
from casework.records.binding import Part
from casework.records.contents import Version
from enforcement.forfeitures import actions, forms
from enforcement.forfeitures.statement import Statement
from enforcement.violations.models import Violation


class SetRate(ActView):
    act, form_class = actions.set_rate, forms.RateForm
    slug, title, group = "forfeiture-rate", "Set the daily forfeiture rate", menu.ENFORCE
    button, done = "Set the rate", "The rate is set, and each day so far has accrued."


class SendStatement(ActView):
    act, previews = actions.send_statement, True
    slug, title, group = "forfeiture-send", "Send the forfeiture statement", menu.ENFORCE
    button, done = "Send the statement", "The statement is issued."


class RecordJudgment(ActView):
    act, form_class, previews = actions.record_judgment, forms.JudgmentForm, True
    slug, title, group = "forfeiture-judgment", "Record a judgment or settlement", menu.ENTER
    button, done = "Record it", "It is recorded, and the sum for its days is fixed."


class StrikeJudgment(ActView):
    act, form_class = actions.strike_judgment, forms.StrikeForm
    slug, title, group = "forfeiture-strike", "Strike a judgment or settlement", menu.CORRECT
    button, done = "Strike it", "It is struck, and its charges are reversed."


ACT_PAGES: list[type[ActView]] = [SetRate, SendStatement, RecordJudgment, StrikeJudgment]


def _statement(view: CaseView) -> Statement | None:
    statement = Statement(view.case, timezone.localdate())
    return statement if view.as_staff or statement.is_shared else None


def _days(statement: Statement) -> Table:
    daily = statement.rate.daily if statement.rate else None
    return table_of(
        statement.offenses,
        offense="number",
        day="day",
        under_appeal="under_appeal",
        sum_fixed="fixed",
        exposure=lambda offense: None if offense.fixed else daily,
    )


class StatementPage(CaseView):
    def get(self, request: HttpRequest) -> HttpResponseBase:
        if not (isinstance(self.case, Violation) and (statement := _statement(self))):
            raise Http404
        if "format" in request.GET:
            return download(request, _days(statement), f"forfeiture-{self.case.number}")
        may_send = statement.exposed and actions.send_statement.is_open(self.case, self.roles)
        reversals = self.case.ledger.filter(purpose=Purpose.EXPOSURE).exclude(reverses=None)
        return self.render(
            "forfeitures/statement.html",
            statement=statement,
            send_url=SendStatement.url(self.case) if may_send else "",
            reversals=reversals,
        )


def _facts(view: CaseView) -> dict[str, Any] | None:
    if statement := _statement(view):
        judgments = view.case.judgments.prefetch_related("documents__upload")
        return {"statement": statement, "judgments": judgments}
    return None


PANEL = Panel(
    "forfeiture", "Forfeiture", "forfeitures/section.html", _facts, "forfeitures/alert.html"
)


def record_parts(violation: Violation, version: Version) -> list[Part]:
    statement = Statement(violation, timezone.localdate())
    if not (statement.is_shared or version == Version.ATTORNEY):
        return []
    context = {"case": violation, "law": violation.law, "statement": statement}
    html = render_to_string("forfeitures/record.html", context)
    return [Part("Statement of possible forfeiture", statement.today, html=html)]
