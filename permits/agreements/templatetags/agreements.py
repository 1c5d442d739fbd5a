"""For the pages of an application, whose views know nothing of agreements."""

from django import template

from permits.agreements import filed
from permits.applications import checklist
from permits.applications.models import Submittal

register = template.Library()


@register.simple_tag
def filed_agreement(submittal: Submittal) -> filed.Filed | None:
    """What it holds as its agreement, or None where it is not asked for one."""
    asked = any(item.key == filed.ITEM for item in checklist.asked_items(submittal))
    return filed.filed_in(submittal) if asked else None
