from typing import Any

from django import template

from casework.cases.views import CaseView
from casework.decisions.models import Decision
from casework.notices.models import Notice
from idde.petitions.actions import filing
from idde.petitions.models import NAMES, Petition, named

register = template.Library()
register.filter("named", named)


@register.simple_tag
def recourse_against(decision: Decision, page: CaseView) -> dict[str, Any]:
    """What has been filed against a decision, and whether the reader may still file."""
    noun = NAMES[decision.code].noun
    return {
        "noun": noun,
        "one": f"an {noun}" if noun == "appeal" else f"a {noun}",
        "filed": decision.petitions.exclude(result=Petition.Result.STRUCK),
        "unserved": decision.notices.held(Notice.Hold.MAILING).exists(),
        "may_file": not page.as_staff and decision in filing.open_to(page.case, page.user),
    }
