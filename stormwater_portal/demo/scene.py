"""What the stories work with: dates counted from today, and the steps that they share."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from django.core.files.base import ContentFile
from django.utils import timezone

from casework.cases import parties
from casework.cases.models import Case, Party
from casework.documents import storage
from casework.documents.models import Upload
from casework.ledger.actions import record_payment
from casework.ledger.models import Purpose
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from casework.people.models import User
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from permits.agreements import filed, opening, text
from permits.agreements.models import GeneratedFile
from permits.applications import checklist, drafting
from permits.applications.actions import filing, requests
from permits.applications.granting import needs_agreement
from permits.applications.models import Application, Submittal
from standards.calendar import DAY, Period
from standards.profile import Provision
from standards.wording import SQUARE_FEET_PER_ACRE
from stormwater_portal.demo import designs, sheets
from stormwater_portal.demo.cast import CLERK, ENGINEER, INSTALLER, REVIEWER, Person
from stormwater_portal.demo.projects import Project

PLAN_SET = "plan-set.pdf"


class Scene:
    """Spans of time are shares of the review period, so the stories hold under any profile."""

    def __init__(self) -> None:
        self.law, self.calendar = current_law(), office_calendar()
        self.today = timezone.localdate()
        self.uploads: list[Upload] = []
        last_day = self.calendar.count(self.today, self.law.review.period).due_on
        self.period_days = self.calendar.business_days_between(self.today, last_day)

    def ago(self, periods: float) -> date:
        days = max(1, round(periods * self.period_days))
        return self.calendar.add_business_days(self.today, -days)

    def ahead(self, periods: float) -> date:
        """Never the next business day, which one story keeps for itself."""
        days = max(2, round(periods * self.period_days))
        return self.calendar.add_business_days(self.today, days)

    def days_ago(self, days: int) -> date:
        """An office day, for what takes as long under any profile, such as building."""
        return self.calendar.add_business_days(self.today - (days - 1) * DAY, -1)

    def office_days_ago(self, days: int) -> date:
        """For periods that run in business days, so that no holiday upsets a story."""
        return self.calendar.add_business_days(self.today, -days)

    def office_days_ahead(self, days: int) -> date:
        return self.calendar.add_business_days(self.today, days)

    def in_days(self, days: int) -> date:
        """An office day, counted from the step that is being played."""
        return self.calendar.add_business_days(timezone.localdate() + (days - 1) * DAY, 1)

    def start_for(self, due_on: date, period: Period | None = None) -> date:
        """A past day from which a review runs to that date: an office day, if one does.

        No period in weeks ends on a legal holiday, though the office may be open on it. A review
        that should still be running then ends just after.
        """
        period = period or self.law.review.period
        day = self.today - DAY
        while self.calendar.count(day, period).due_on > due_on:
            day -= DAY
        ends_sooner = self.calendar.count(day, period).due_on < due_on
        if ends_sooner and day + DAY < self.today <= due_on:
            day += DAY
            due_on = self.calendar.count(day, period).due_on
        open_day = self.calendar.add_business_days(day + DAY, -1)
        return open_day if self.calendar.count(open_day, period).due_on == due_on else day

    def start_for_silence(self, last_day: date) -> date:
        """Likewise, for the last day before silence approves."""
        return self.start_for(last_day, self.law.review.deemed_approval_after)

    def cure_by(self, wanted: date) -> date:
        """No sooner than the profile allows a notice that is signed at this step."""
        least = self.law.enforcement.least_time_to_cure
        earliest = self.calendar.count(timezone.localdate(), least).due_on if least else wanted
        return max(wanted, earliest)

    def ground(self, words: str) -> str:
        """The section of the profile's first ground of refusal that has these words."""
        found = (ground.section for ground in self.law.grounds if words in ground.text.lower())
        return next(found, self.law.sections.required_items)

    def reason(self, words: str, text: str) -> Provision:
        return Provision(section=self.ground(words), text=text)

    def practice_kind(self, wanted: str) -> str:
        return wanted if wanted in self.law.practices else next(iter(self.law.practices))

    def keep(self, name: str, content: bytes, by: User | None) -> Upload:
        self.uploads.append(storage.keep(ContentFile(content, name), by))
        return self.uploads[-1]

    def draft(self, project: Project) -> Application:
        """A draft with only its site and areas given."""
        user = project.filer
        application = drafting.start(user, on_paper=project.on_paper, **project.answers)
        with drafting.editing(application, user) as copy:
            drafting.set_contact(copy, Party.Role.APPLICANT, **project.applicant.details)
        return application

    def file(self, project: Project) -> Application:
        application = self.draft(project)
        with drafting.editing(application, project.filer) as copy:
            if any(item.typed for item in checklist.required_items(copy)):
                _type_plan(copy, project, self.practice_kind(project.practice))
                if needs_agreement(copy) and not project.own_agreement:
                    filed.attach(copy, self._generate_agreement(copy, project))
            self._attach_files(copy, project)
        received_on = timezone.localdate() if project.on_paper else None
        filing.file_application(application, project.filer, received_on=received_on)
        return application

    def _generate_agreement(self, copy: Submittal, project: Project) -> Upload:
        """As a server without Pango makes it, since each PDF would add to the wait."""
        particulars = replace(
            filed.answers_of(copy),
            drafter=ENGINEER.name,
            return_address=opening.office_address(copy.application),
            town_signer=opening.usual_signer(copy.application),
        )
        words = text.as_plain_text(text.compose(particulars, self.law, mark=sheets.INVENTED))
        upload = self.keep(f"{filed.FILE_NAME}.txt", words.encode(), project.filer)
        GeneratedFile.objects.create(upload=upload, made_from=particulars.as_json())
        return upload

    def _attach_files(self, copy: Submittal, project: Project) -> None:
        served: dict[str, list[str]] = {}
        for item in checklist.missing_items(copy):
            if item.part == "maintenance_agreement":
                name = "maintenance-agreement.pdf"
            else:
                name = "stormwater-report.pdf" if "computations" in item.key else PLAN_SET
            served.setdefault(name, []).append(item.key)
        for name, keys in served.items():
            if name == PLAN_SET:
                content = sheets.plan(project)
            else:
                titles = [item.title for item in self.law.items if item.key in keys]
                content = sheets.cover(project, name[:-4].replace("-", " ").capitalize(), titles)
            drafting.attach(copy, self.keep(name, content, project.filer), keys)

    def pay(self, case: Case) -> None:
        for purpose, owed in case.ledger.balances().items():
            if owed > 0 and purpose != Purpose.FEE_IN_LIEU:
                memo = f"Check {1040 + len(self.uploads)}"
                today = timezone.localdate()
                record_payment(
                    case, CLERK.user, purpose=purpose, amount=owed, received_on=today, memo=memo
                )

    def file_and_pay(self, project: Project) -> Application:
        application = self.file(project)
        self.pay(application)
        return application

    def mail_letters(self, case: Case) -> None:
        if notices := list(case.notices.to_mail()):
            method, today = Delivery.Method.MAIL, timezone.localdate()
            record_mailing(case, CLERK.user, notices=notices, method=method, sent_on=today)

    def bring_in(self, case: Case, inviter: Person, guest: Person, role: Party.Role) -> None:
        parties.invite(case, inviter.user, email=guest.user.email, role=role)
        parties.accept(case.invitations.latest("pk"), guest.user)

    def comment(
        self, case: Application, ground: str, text: str, *, marking: Project | None = None
    ) -> None:
        user = REVIEWER.user
        uploads = [self.keep("mark-up.pdf", sheets.plan(marking, text), user)] if marking else []
        requests.draft_comment(case, user, text=text, section=self.ground(ground), uploads=uploads)

    def answer(self, case: Application, project: Project, replies: Sequence[str]) -> None:
        """Reply to each comment, with a new version of the plan set."""
        user, request = project.filer, case.open_request
        assert request
        with drafting.editing(case, user) as copy:
            for comment, reply in zip(request.comments.all(), replies, strict=True):
                drafting.set_reply(copy, comment, reply)
            for old in copy.attachments.filter(document__upload__name=PLAN_SET):
                upload = self.keep(PLAN_SET, sheets.plan(project), user)
                drafting.attach(copy, upload, old.items, replacing=old)
        filing.answer_request(case, user)


def _type_plan(copy: Submittal, project: Project, kind: str) -> None:
    for role in (Party.Role.OWNER, Party.Role.DEVELOPER, Party.Role.MAINTAINER):
        drafting.set_contact(copy, role, **project.applicant.details)
    drafting.set_contact(copy, Party.Role.ENGINEER, **ENGINEER.details)
    drafting.set_contact(copy, Party.Role.INSTALLER, **INSTALLER.details)
    drafting.set_answers(
        copy,
        legal_description=f"Lot {project.lot}, Block 2, of the invented plat of Example Acres",
        engineer_name=ENGINEER.name,
        engineer_license="00000-6",
        certified_on=timezone.localdate(),
        certified=True,
        plan=designs.plan(project.design, project.disturbed_ac, copy.law.rainfall),
    )
    copy.practices.create(
        name=project.practice_name,
        kind=kind,
        drainage_sf=Decimal(f"{0.9 * project.disturbed_ac:.2f}") * SQUARE_FEET_PER_ACRE,
        description="At the low corner of the site. It takes the runoff of all roofs and pavement.",
        installation_schedule="Rough-graded before other work, and finished before paving.",
        maintenance_plan="Inspect each spring and after heavy rain. Clear the outlet, mow twice "
        "a year, and remove sediment when it is a foot deep.",
        construction_cents=round(project.impervious_ac * 240) * 10_000,
        yearly_operation_cents=30_000,
        yearly_maintenance_cents=round(project.impervious_ac * 6) * 10_000,
    )
