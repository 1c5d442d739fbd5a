"""For the pages and letters that modifications share with applications."""

from typing import Any

from django import template

from permits.applications.models import Submittal
from permits.modifications import amending, comparing
from permits.modifications.comparing import Difference
from permits.plans import changes

register = template.Library()

register.filter("differences", comparing.of)


@register.filter
def at_step(differences: list[Difference], step: str) -> list[Difference]:
    return [difference for difference in differences if difference.step == step]


@register.inclusion_tag("modifications/comparison.html")
def comparison(submittal: Submittal) -> dict[str, Any]:
    modification = submittal.application.modification
    differences = comparing.of(submittal)
    context: dict[str, Any] = {"submittal": submittal, "differences": differences}
    if modification.is_draft or modification.is_pending:
        steps = {difference.step for difference in differences}
        redesigned = bool(steps & {"practices", "areas", "engineering"})
        context["old_seal"] = redesigned and submittal.certified and "certification" not in steps
        context["findings"] = list(changes.findings(modification.follows, submittal))
        context["overtaken"], context["clashes"] = amending.overtaken(modification, submittal)
    return context
