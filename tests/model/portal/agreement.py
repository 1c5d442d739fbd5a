from permits.agreements import opening
from permits.agreements.actions import drafts, permits, recording
from tests import builders
from tests.enforcement.appeals import steps as appeals
from tests.model.ordinance import agreement as law
from tests.model.portal.office import WHY, Office
from tests.permits.agreements import examples


class Agreement(Office):
    MODEL = law.Agreement
    TAKES = {"Agreement": "approve sign record reopen take_back cancel"}

    def __init__(self, people):
        super().__init__(people)
        self.permit = builders.permit(self.party, self.clerk, self.director)
        self.case = opening.standing_for(self.permit)

    def figures(self):
        return {
            "signed": self.case.signed_on,
            "recorded": self.case.recorded_on,
            "binds the land": opening.in_force_for(self.permit) is not None,
        }

    def submit(self, user):
        drafts.submit(self.case, user, uploads=self.scan())

    def check(self, user, lacks):
        present = [key for place, key in enumerate(examples.EIGHT) if place != lacks]
        examples.check(self.case, user, present)

    def approve(self, user):
        drafts.approve(self.case, user)

    def sign(self, user, on):
        recording.note_signing(self.case, user, signed_on=on)

    def record(self, user, on):
        entry = {"document_number": "2100001", "recorded_on": on, "uploads": self.scan()}
        recording.enter_recording(self.case, user, **entry)

    def take_back(self, user):
        recording.take_back(self.case, user, **WHY)

    def reopen(self, user):
        drafts.reopen(self.case, user, changes=["Name the new owner."])

    def find_none_needed(self, user):
        permits.find_none_needed(self.permit, user, **WHY)

    def void_permit(self, user):
        appeals.decide(self.appeal(self.permit.approval), self.clerk, "reverse")
