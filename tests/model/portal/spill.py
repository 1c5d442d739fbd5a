from idde.spills import following
from idde.spills.opening import Word
from tests.idde.spills import steps
from tests.model.ordinance import spill as law
from tests.model.portal.office import WHY, Office, today


class Spill(Office):
    MODEL = law.Spill
    TAKES = {"Spill": "close reopen"}

    def __init__(self, people, hazardous):
        super().__init__(people)
        self.case = steps.recorded(self.clerk, hazardous=hazardous)

    def figures(self):
        return {"late": [self.case.notice_was_late, self.case.confirmation_was_late]}

    def notify(self, user, method, on):
        following.record_notice(self.case, user, word=Word(method, on))

    def confirm(self, user, on):
        following.record_confirmation(self.case, user, mailed_on=on, received_on=today())

    def close(self, user, in_error):
        following.close(self.case, user, in_error=in_error, **WHY)

    def reopen(self, user):
        following.reopen(self.case, user, **WHY)
