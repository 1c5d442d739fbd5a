"""The page of a case, and the base of every page under it."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views import View

from casework import registry
from casework.cases import menu
from casework.cases.holdings import holdings
from casework.cases.menu import Offer
from casework.cases.models import Case, CaseLink
from casework.cases.parties import manages
from casework.copies import copied
from casework.forms import form_key
from casework.people.access import SignedInRequest, signed_in
from casework.people.models import Role, User

if TYPE_CHECKING:
    from casework.cases.act_view import ActView


def visible_case(user: User, uuid: UUID) -> tuple[Any, frozenset[Role]]:
    """The case and this person's roles on it. To anyone else it does not exist."""
    case = get_object_or_404(Case, uuid=uuid)
    roles = case.roles_of(user)
    if not roles:
        raise Http404
    return case.reread(), roles


@signed_in
class CaseView(View):
    """Finds the case and the viewer's roles before any handler runs."""

    case: Any
    roles: Set[Role]
    user: User

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.user = request.user
        self.case, self.roles = visible_case(self.user, kwargs.pop("uuid"))
        self.check()
        return super().dispatch(request, *args, **kwargs)

    def check(self) -> None:
        """Raise to refuse someone who may see the case but not this page."""

    @property
    def as_staff(self) -> bool:
        return Role.APPLICANT not in self.roles

    def render(self, template: str, **context: Any) -> HttpResponse:
        shared = {
            "view": self,
            "case": self.case,
            "law": self.case.law,
            "roles": self.roles,
            "as_staff": self.as_staff,
            "key": form_key(self.request),
        }
        return render(self.request, template, shared | context)


@dataclass(frozen=True)
class Panel:
    """What one app shows on the page of another's case.

    `facts` reaches the templates as `it`. Where it gives None, nothing is shown. It is not asked
    if the case has no row in any of the relations that the panel is `about`.
    """

    anchor: str
    title: str
    section: str
    facts: Callable[[CaseView], Any]
    alert: str = ""
    about: tuple[str, ...] = ()


def _rank(panel: Panel, anchors: tuple[str, ...]) -> int:
    return anchors.index(panel.anchor) if panel.anchor in anchors else len(anchors)


class CasePage(CaseView):
    """Each kind of case registers a subclass that says where such a case stands."""

    template_name: ClassVar[str]
    # Whether a decision is the point of the case, and so comes first on its page.
    decision_leads: ClassVar[bool] = False
    # What to call the leading party, if not by their role.
    lead_title: ClassVar[str] = ""
    # The anchors of the panels, and of their alerts, that go first. The rest follow as registered.
    panel_order: ClassVar[tuple[str, ...]] = ()
    alert_order: ClassVar[tuple[str, ...]] = ()
    # The labels of links that do not say what kind of case is at the other end.
    bare_labels = ("For", "From", "Concerns", "Opened from")

    def get(self, request: HttpRequest) -> HttpResponse:
        found = ((panel, panel.facts(self)) for panel in self.panels() if self.concerns(panel))
        panels = [(panel, facts) for panel, facts in found if facts is not None]
        alerts = [(panel, facts) for panel, facts in panels if panel.alert]
        alerts.sort(key=lambda alert: _rank(alert[0], self.alert_order))
        shown = self.file() | self.offers() | self.particulars()
        return self.render(self.template_name, panels=panels, alerts=alerts, **shown)

    def panels(self) -> list[Panel]:
        registered = registry.PANELS[self.case.kind] + registry.EVERY_PANEL
        return sorted(registered, key=lambda panel: _rank(panel, self.panel_order))

    def concerns(self, part: "Panel | type[ActView]") -> bool:
        return not part.about or not self._holdings.isdisjoint(part.about)

    @cached_property
    def _holdings(self) -> set[str]:
        parts: list[Panel | type[ActView]] = [*self.panels(), *registry.ACT_PAGES[self.case.kind]]
        return holdings(self.case, {name for part in parts for name in part.about})

    def particulars(self) -> dict[str, Any]:
        return {}

    def other_offers(self) -> list[Offer]:
        """Jobs for the menu that take more than one form."""
        return []

    def offers(self) -> dict[str, Any]:
        """The acts open to this person now: by slug, and grouped for the menu."""
        pages = [
            page
            for page in registry.ACT_PAGES[self.case.kind]
            if self.roles & page.admitted() and self.concerns(page) and page.act.when(self.case)
        ]
        entries = self.other_offers()
        entries += [self._offer(page) for page in pages if page.group]
        groups = ((group, [e for e in entries if e.group == group]) for group in menu.ORDER)
        return {
            "can": {page.slug.replace("-", "_"): page.url(self.case) for page in pages},
            "menu": [(group, offers) for group, offers in groups if offers],
            "manages_people": manages(self.case, self.user),
        }

    def _offer(self, page: "type[ActView]") -> Offer:
        only_drafts = page.draftable and not self.roles & page.act.by
        title = page.title_on(self.case) + (" (draft)" if only_drafts else "")
        return Offer(page.group, title, page.url(self.case))

    def file(self) -> dict[str, Any]:
        """The record as this person may see it. Nothing for staff alone is loaded for a party."""
        case, staff = self.case, self.as_staff
        shared = {} if staff else {"staff_only": False}
        notices = case.notices.all() if staff else case.notices.released()
        documents = case.documents.visible_to(self.roles).exclude(dated=None)
        attachments = ("author", "documents__upload")
        parties, balances = case.parties.current(), case.ledger.balances()
        return {
            "deadlines": case.deadlines.filter(**shared).select_related("decision").order_by("-pk"),
            "decisions": case.decisions.select_related("officer", "appeal_deadline")
            .prefetch_related("documents__upload")
            .order_by("-pk"),
            "notices": notices.defer("html").prefetch_related("deliveries__email").order_by("-pk"),
            "documents": documents.select_related("upload").order_by("-pk"),
            "ledger": case.ledger.bills(),
            "balances": balances,
            "owes": any(balance > 0 for balance in balances.values()),
            "invoice": case.notices.released().filter(kind="invoice").defer("html").first(),
            "parties": parties,
            "followed_online": parties.any_online(),
            "former_leads": case.parties.leading().exclude(until=None).order_by("-pk"),
            "correspondence": case.messages.prefetch_related(*attachments),
            "notes": case.notes.prefetch_related(*attachments) if staff else (),
            "saved_forms": self.saved_forms() if Role.REVIEWER in self.roles else (),
            "history": case.history.filter(**shared).defer("canonical").order_by("-position"),
            "links": self.links(),
        }

    def saved_forms(self) -> list[dict[str, Any]]:
        pages = {page.slug: page for page in registry.ACT_PAGES[self.case.kind]}
        return [
            {"draft": saved, "title": page.title, "url": page.url(self.case)}
            for saved in self.case.saved_forms.select_related("saved_by")
            if (page := pages[saved.page]).act.when(self.case)
        ]

    def links(self) -> list[tuple[str, Case]]:
        forward = self.case.links_in.select_related("source")
        backward = self.case.links_out.select_related("target")
        linked = [(link.get_relation_display(), link.source) for link in forward]
        linked += [(CaseLink.BACKWARD[link.relation], link.target) for link in backward]
        return [(label, other) for label, other in linked if other.roles_of(self.user)]


@signed_in
def case_page(request: SignedInRequest, uuid: UUID) -> HttpResponseBase:
    def draw() -> HttpResponseBase:
        kind = get_object_or_404(Case.objects.values_list("kind", flat=True), uuid=uuid)
        return registry.CASE_PAGES[kind].as_view()(request, uuid=uuid)

    return copied(request, draw)
