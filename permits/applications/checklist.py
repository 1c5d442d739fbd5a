"""What a submittal still lacks. Only Table 1's items and the fee decide completeness."""

from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone

from casework.cases.models import Party
from casework.remembering import remembered
from permits.applications.models import Contact, Submittal
from permits.applications.screening import Screening, screen
from standards.profile import Item


@dataclass(frozen=True)
class Task:
    step: str
    title: str
    lacks: list[str] = field(default_factory=list)
    section: str = ""
    # A clerk must be able to enter a paper filing that leaves items out.
    blocks_paper: bool = False

    @property
    def done(self) -> bool:
        return not self.lacks


@remembered
def screening(submittal: Submittal, on: date | None = None) -> Screening | None:
    """None until the areas are given. With no practice listed yet, a built one is assumed."""
    if (site := submittal.site) is None:
        return None
    practices = submittal.practices.all()
    built = any(p.is_structural for p in practices) if practices else not submittal.no_structures
    return screen(
        site,
        submittal.law,
        on or submittal.application.filed_on or timezone.localdate(),
        grading_on_plat=submittal.grading_on_plat,
        structural_practices=built,
    )


def table_items(submittal: Submittal) -> list[Item]:
    screened = screening(submittal)
    return screened.items if screened else []


def required_items(submittal: Submittal) -> list[Item]:
    """Table 1's items, less any that the Town has waived under § 266-10B."""
    waived = submittal.application.waived_items
    return [item for item in table_items(submittal) if item.key not in waived]


def asked_items(submittal: Submittal) -> list[Item]:
    """With those that it has prescribed instead, which are no part of completeness."""
    return required_items(submittal) + submittal.application.other_items


def missing_items(submittal: Submittal) -> list[Item]:
    return _lacking(submittal, required_items(submittal))


def unsupplied_items(submittal: Submittal) -> list[Item]:
    return _lacking(submittal, asked_items(submittal))


def _lacking(submittal: Submittal, items: list[Item]) -> list[Item]:
    attached = {key for attachment in submittal.attachments.all() for key in attachment.items}
    if submittal.application.changes_older_plan:
        attached |= {item.key for item in table_items(submittal)}
    return [
        item
        for item in items
        if item.key in submittal.found_absent
        or (item.key not in attached and (not item.typed or _untyped(submittal, item)))
    ]


def _untyped(submittal: Submittal, item: Item) -> list[str]:
    """What has yet to be typed in for one of the plan's items that has a form."""
    match item.key:
        case "contacts":
            return [r.label for r in Contact.PLAN_ROLES if not submittal.contact(r).is_complete]
        case "practices":
            practices = submittal.practices.all()
            unfinished = [f"Details of {p.name}" for p in practices if not p.is_complete]
            return unfinished if practices else ["At least one practice"]
        case "certification":
            return _blank(
                ("Engineer's name", submittal.engineer_name),
                ("License number", submittal.engineer_license),
                ("Date", submittal.certified_on),
                ("Confirmation", submittal.certified),
            )
    return _blank((item.title, submittal.legal_description))


def _blank(*answers: tuple[str, object]) -> list[str]:
    return [name for name, answer in answers if not answer]


def tasks(submittal: Submittal) -> list[Task]:
    """The task list: only what this project is asked for, in the order it is best done."""
    return [*_replies(submittal), *_scan(submittal), *_basics(submittal), *_items(submittal)]


def blockers(submittal: Submittal) -> list[Task]:
    undone = (task for task in tasks(submittal) if not task.done)
    return [task for task in undone if task.blocks_paper or not submittal.on_paper]


def _replies(submittal: Submittal) -> list[Task]:
    if (request := submittal.application.open_request) is None:
        return []
    answered = submittal.replies.exclude(text="").values("comment")
    lacks = [str(comment) for comment in request.comments.exclude(pk__in=answered)]
    return [Task("replies", "Replies to the comments", lacks, submittal.law.sections.information)]


def _scan(submittal: Submittal) -> list[Task]:
    """What moves a legal date must be on file."""
    case = submittal.application
    if not submittal.on_paper or (case.is_draft and not case.is_modification):
        return []
    lacks = _blank(("A scan", submittal.attachments.filter(document__dated=None).exists()))
    return [Task("documents", "Copy of what arrived", lacks, blocks_paper=True)]


def _basics(submittal: Submittal) -> list[Task]:
    applicant = submittal.contact(Party.Role.APPLICANT)
    site = _blank(("Location", submittal.address), ("Parcel number", submittal.parcel_numbers))
    contact = _blank(
        ("Name", applicant.name),
        ("Mailing address", applicant.address),
        ("Telephone", applicant.phone or submittal.on_paper),
    )
    kind = _blank(("The kind of project", submittal.activity))
    project = [
        Task("project", "The project", kind, blocks_paper=True),
        Task("site", "Site and parcels", site, blocks_paper=True),
        Task("areas", "Areas", _blank(("The four areas", submittal.site)), blocks_paper=True),
    ]
    if submittal.application.is_modification:  # Who holds the permit changes only by a transfer.
        change = _blank(
            ("What changes", submittal.change),
            ("Why", submittal.change_reason or submittal.on_paper),
        )
        return [
            Task("modification_change", "What changes, and why", change, blocks_paper=True),
            *project,
        ]
    return [*project, Task("applicant", "Applicant's contact details", contact, blocks_paper=True)]


def _items(submittal: Submittal) -> list[Task]:
    required, missing = asked_items(submittal), unsupplied_items(submittal)
    listed = []
    for item in (item for item in required if item.typed):
        lacks = (_untyped(submittal, item) or ["Found absent by staff"]) if item in missing else []
        listed.append(Task(item.key, item.title, lacks, item.section))

    files = [item for item in required if not item.typed]
    agreements = [item for item in files if item.part == "maintenance_agreement"]
    if others := [item for item in files if item not in agreements]:
        title = others[0].title if len(others) == 1 else "Maps, computations and drawings"
        listed.append(Task("documents", title, [item.title for item in others if item in missing]))
    for item in agreements:
        lacks = ["The document; an unsigned draft is enough"] if item in missing else []
        listed.append(Task("agreement", item.title, lacks, item.section))
    return listed
