"""Modifications for tests, made through the same functions that the pages call."""

from permits.applications import drafting
from permits.modifications import proposing
from tests import builders

POND_B = {
    "name": "Pond B",
    "kind": "wet_pond",
    "description": "Along the drive",
    "installation_schedule": "With the drive",
    "maintenance_plan": "Mow",
    "construction_cents": 100_000,
    "yearly_operation_cents": 0,
    "yearly_maintenance_cents": 10_000,
}


def to_pond(**design):
    return lambda copy: copy.practices.filter(name="Pond A").update(**design)


def to_answers(**answers):
    return lambda copy: drafting.set_answers(copy, **answers)


def add_pond_b(copy):
    copy.practices.create(**POND_B)


def remove_pond(copy):
    copy.practices.filter(name="Pond A").delete()


def draft(permit, user, *edits, **options):
    uploads = [builders.upload(user, "letter.pdf")] if user.works_for_town else []
    proposing.begin(
        permit, user, change="Move the outlet.", change_reason="Rock.", uploads=uploads, **options
    )
    modification = permit.modifications.last()
    with drafting.editing(modification, user) as copy:
        for edit in edits:
            edit(copy)
    return modification


def proposed(permit, user, *edits, received_on=None, **options):
    modification = draft(permit, user, *edits, **options)
    proposing.propose(modification, user, received_on=received_on)
    return modification


def correction(director, on):
    return {"on": on, "reason": "It was misfiled.", "evidence": [builders.upload(director)]}
