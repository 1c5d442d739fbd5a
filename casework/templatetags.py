"""Filters and tags that every template has."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from uuid import uuid4

from django import forms, template
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe

from casework.deadlines.models import Deadline
from casework.fields import in_acres
from standards import wording
from standards.profile import Profile

register = template.Library()

CITATION = re.compile(r"§+ [\w.()-]{1,24}")
TELEPHONE = re.compile(r"\+?(?:[ ().-]*\d){10,15}")

register.filter("dollars", wording.dollars)
register.filter("distribution_name", wording.distribution_name)
register.filter("every", wording.every)
register.filter("sentence", wording.sentence)
register.filter("business_day_section", Profile.business_day_section)
register.simple_tag(uuid4, name="new_key")


@register.filter
def area(area_sf: Decimal | None) -> str:
    return "" if area_sf is None else wording.acres(in_acres(area_sf))


@register.filter
def short_date(day: date) -> str:
    return date_format(day, "SHORT_DATE_FORMAT")


@register.filter
def one_line(address: str) -> str:
    return ", ".join(line.strip(" ,") for line in address.splitlines() if line.strip())


@register.filter
def cited(words: str) -> str:
    """Keeps each citation on one line. It would break after the section sign, or the hyphen."""
    escaped = conditional_escape(words)
    return mark_safe(CITATION.sub(r'<span class="text-nowrap">\g<0></span>', escaped))


@register.filter
def dialable(phone: str) -> str:
    """A link that calls the number, without any extension or remark that was typed beside it."""
    if not (found := TELEPHONE.search(phone)):
        return phone
    return format_html(
        '<a class="d-inline-block" href="tel:{}">{}</a>', re.sub(r"[^+\d]", "", found[0]), phone
    )


@register.simple_tag(takes_context=True)
def section_link(context: template.RequestContext, name: str, label: str, *others: str) -> str:
    """A link that stays marked on the pages under its address, or under those of `others`."""
    url, path = reverse(name), context.request.path
    if path != url and path.startswith((url, *map(reverse, others))):
        return format_html('<li><a href="{}" aria-current="true">{}</a></li>', url, label)
    return nav_link(context, name, label)


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, name: str, label: str) -> str:
    url = reverse(name)
    current = mark_safe(' aria-current="page"') if context.request.path == url else ""
    return format_html('<li><a href="{}"{}>{}</a></li>', url, current, label)


@register.filter
def zipped(first: Iterable[object], second: Iterable[object]) -> Iterable[tuple[object, object]]:
    return zip(first, second, strict=True)


@register.filter
def negated(amount: Decimal) -> Decimal:
    return -amount


@register.simple_tag(takes_context=True)
def time_left(context: template.Context, deadline: Deadline) -> str:
    return deadline.time_left(context["calendar"], context["today"])


@register.filter
def heading(field: forms.BoundField) -> str:
    return getattr(field.form, "headings", {}).get(field.name, "")


@register.filter
def problems(form: forms.BaseForm) -> list[dict[str, str]]:
    """Each error of a form with the field that it belongs to, for the summary at the top."""
    name_of = getattr(form, "label_in_summary", lambda name: form[name].label)
    found = [{"text": str(error)} for error in form.non_field_errors()]
    return found + [
        {"text": str(error), "label": str(name_of(field.name)), "anchor": f"div_{field.auto_id}"}
        for field in form
        for error in field.errors
    ]


@register.filter
def marked(field: forms.BoundField) -> forms.BoundField:
    """Most fields are required, so it is the optional ones that say so."""
    boxes = (forms.CheckboxInput, forms.CheckboxSelectMultiple)
    obvious = isinstance(field.field.widget, boxes) or getattr(field.form, "all_optional", False)
    if not getattr(field.field, "shown_as_required", field.field.required) and not obvious:
        field.label = f"{field.label} (optional)"
    return field
