"""Putting the text into every column that holds free text. A new column needs no mention here."""

from contextlib import suppress

from django.apps import apps
from django.db import IntegrityError, models, transaction
from django.db.models.functions import Cast, Concat, Left

from casework.history import triggers

OURS = ("casework.", "permits.", "enforcement.", "idde.", "stormwater_portal.")
# Columns that the portal fills with its own keys, hashes and documents, in any table.
NOT_TYPED = {
    *("kind", "type", "role", "status", "token", "password", "sha256", "html", "search_text"),
    *("activity", "development", "standard", "fingerprint", "media_type", "period_unit"),
}
NOT_TYPED_HERE = """
    Agreement.approved_text Case.number Decision.code Decision.heard_by
    Demand.key Discharge.exemption_key HistoryEntry.canonical HistoryEntry.code Item.decision_html
    LedgerEntry.account LetterHash.html_sha256 LetterHash.pdf_sha256 Motion.remedy Packet.made_from
    Permit.older_halt Permit.resumes_as SavedForm.page SavedForm.typed Share.ratio
    StoredProfile.source Town.appeal_unit Town.logo Town.municipality Parcel.number
"""


def name_of(field):
    return f"{field.model.__name__}.{field.name}"


def free_text_columns():
    for model in apps.get_models():
        for field in model._meta.local_fields if model.__module__.startswith(OURS) else ():
            is_text = type(field) in (models.CharField, models.TextField) and not field.choices
            is_ours = field.name in NOT_TYPED or name_of(field) in NOT_TYPED_HERE.split()
            if is_text and not is_ours:
                yield field


def plant(tags):
    """In every row that has something there. Where no row has, in every row that will take it."""
    triggers.remove()
    planted = set()
    for field in free_text_columns():
        rows = field.model._base_manager.all()
        used = rows.exclude(**{field.name: ""})
        # Having a section is what makes an appeal a request for a variance.
        rows = used if used.exists() or name_of(field) == "Appeal.section" else rows
        longest = field.max_length and field.max_length - 4
        if text := tags.text_for(label(field), longest):
            text = text.replace("\r\n", "") if name_of(field) == "Upload.name" else text  # As kept.
            distinct = Left(Cast("pk", models.TextField()), 4)
            value = Concat(models.Value(text), distinct, output_field=models.TextField())
            with suppress(IntegrityError), transaction.atomic():
                if rows.update(**{field.name: value}):
                    planted.add(label(field))
    _name_the_parts_of_plans(tags)
    return planted


def label(field):
    return f"{field.model._meta.app_label}.{name_of(field)}"


def _name_the_parts_of_plans(tags):
    for submittal in apps.get_model("applications.Submittal").objects.exclude(plan={}):
        text = tags.text_for("applications.Submittal.plan", 85)
        renamed = {name: text + name[:15] for name in _names(submittal.plan)}
        submittal.plan = _replaced(submittal.plan, renamed)
        submittal.save(update_fields=["plan"])


def _names(value):
    if isinstance(value, dict) and "name" in value:
        yield value["name"]
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _names(each)


def _replaced(value, renamed):
    match value:
        case dict():
            return {key: _replaced(each, renamed) for key, each in value.items()}
        case list():
            return [_replaced(each, renamed) for each in value]
    return renamed.get(value, value)
