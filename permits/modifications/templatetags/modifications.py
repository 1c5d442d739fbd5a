"""For the pages and letters that modifications share with applications."""

from typing import Any

from django import template

from permits.applications.models import Submittal
from permits.modifications import amending, comparing
from permits.modifications.comparing import Difference
from permits.plans import changes

register = template.Library()

# A redrawn drainage model changes more figures than anyone can take in at a glance.
MOST_FIGURES_SHOWN = 12

register.filter("differences", comparing.of)


@register.filter
def at_step(differences: list[Difference], step: str) -> list[Difference]:
    return [difference for difference in differences if difference.step == step]


def _folded(differences: list[Difference]) -> dict[str, Any]:
    figures = at_step(differences, "engineering")
    if len(figures) <= MOST_FIGURES_SHOWN:
        return {"differences": differences}
    return {"differences": [d for d in differences if d.step != "engineering"], "figures": figures}


@register.inclusion_tag("modifications/letter_changes.html")
def changes_for_letter(submittal: Submittal, heading: str) -> dict[str, Any]:
    return {"submittal": submittal, "heading": heading, **_folded(comparing.of(submittal))}


@register.inclusion_tag("modifications/comparison.html")
def comparison(submittal: Submittal) -> dict[str, Any]:
    modification = submittal.application.modification
    differences = comparing.of(submittal)
    context = {"submittal": submittal, **_folded(differences)}
    if modification.is_draft or modification.is_pending:
        steps = {difference.step for difference in differences}
        redesigned = bool(steps & {"practices", "areas", "engineering"})
        context["old_seal"] = redesigned and submittal.certified and "certification" not in steps
        earlier = modification.follows
        findings = changes.findings(earlier, submittal) if earlier else ()
        context["differences"] = [*context["differences"], *findings]
        context["overtaken"], context["clashes"] = amending.overtaken(modification, submittal)
    return context
