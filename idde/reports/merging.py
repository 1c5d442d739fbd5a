"""Making one case of two that concern the same discharge, and parting them again."""

from casework.acts import Act, can, official_act
from casework.cases.models import CaseLink
from casework.people.models import STAFF
from casework.refusals import Refused
from idde.discharges import dating, hooks
from idde.discharges.models import Discharge
from idde.reports import following

DUPLICATE = CaseLink.Relation.DUPLICATE


def is_mergeable(discharge: Discharge) -> bool:
    """A case with a finding or a responsible party is the one to keep."""
    return can(Discharge.merge)(discharge) and not discharge.has_addressee


def is_merged(discharge: Discharge) -> bool:
    return discharge.state == Discharge.State.MERGED


@official_act(by=STAFF, when=is_mergeable)
def merge(discharge: Discharge, act: Act, *, into: Discharge) -> None:
    """Its own duplicates go along, so that `merged_into` never leads to a merged case."""
    if into.pk == discharge.pk:
        raise Refused("A case cannot be merged into itself.", "into")
    with act.also(into) as (kept, there):
        if not kept.roles_of(act.officer) & STAFF:
            raise Refused("Choose one of the cases in the list.", "into")
        if is_merged(kept):
            raise Refused(f"{kept.number} has itself been merged. Choose another case.", "into")
        for hook in hooks.BEFORE_CLOSING:
            hook(discharge, act, Discharge.State.MERGED)
        if not kept.is_open:
            act.warn(f"{kept.number} is closed, so the reporter is given its outcome at once.")
            following.send_outcome(discharge, act, kept.state)
        for duplicate in Discharge._base_manager.filter(merged_into=discharge).order_by("pk"):
            with act.also(duplicate) as (earlier, on_it):
                earlier.merged_into = kept
                _link(earlier, on_it, kept, there)
        discharge.merge(kept, act.today)
        discharge.save()
        _link(discharge, act, kept, there)
        dating.keep(kept, there)


def _link(duplicate: Discharge, act: Act, kept: Discharge, there: Act) -> None:
    duplicate.links_out.update_or_create(relation=DUPLICATE, defaults={"target": kept})
    act.record("report.merged", f"Merged into {kept.number}.")
    there.record("report.merged_in", f"Merged {duplicate.number} into this case.", staff_only=True)


@official_act(by=STAFF, when=is_merged)
def unmerge(discharge: Discharge, act: Act) -> None:
    assert discharge.merged_into
    with act.also(discharge.merged_into) as (kept, there):
        summary = f"Undid the merge of {discharge.number} into {kept.number}."
        there.record("report.unmerged", summary, staff_only=True)
        discharge.reopen()
        discharge.save()
        dating.keep(kept, there)
    discharge.links_out.filter(relation=DUPLICATE).delete()
    act.record("report.unmerged", summary)
    dating.keep(discharge, act)
    for hook in hooks.AFTER_REOPENING:
        hook(discharge, act)
