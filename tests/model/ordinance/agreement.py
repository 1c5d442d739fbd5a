"""A maintenance agreement (§ 266-11), from the applicant's own document to its recording."""

from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    OTHERS,
    PARTY,
    REVIEWER,
    Model,
    act,
    around,
    assume,
    either,
    lately,
    one_of,
    require,
)


class Agreement(Model):
    def __init__(self, today):
        super().__init__(today, "drafted")
        # The application's approval covers what was filed with it, if that has every provision.
        self.is_with_staff = self.is_covered = True
        self.is_checked = False
        self.signed_on = self.recorded_on = self.approval = None

    def figures(self):
        in_force = self.state == "recorded"
        return {"signed": self.signed_on, "recorded": self.recorded_on, "binds the land": in_force}

    def send_back(self):
        self.state, self.signed_on = "drafted", None
        self.is_with_staff = self.is_covered = self.is_checked = False
        self.decide()

    def withdraw_approval(self):
        if self.approval:
            self.appeals.remove(self.approval)
        self.approval = None

    @act(PARTY)
    def submit(self):
        require(self.state == "drafted")
        self.is_with_staff, self.is_covered, self.is_checked = True, False, False

    @act(REVIEWER, 2, lacks=one_of(*[None] * 16, *range(8)))
    def check(self, lacks):
        """Any one of the eight provisions of § 266-11B may be lacking."""
        require(self.state == "drafted")
        require(self.is_with_staff and not self.is_checked)
        if lacks is not None:
            self.send_back()
            return
        self.is_checked = True
        if self.is_covered:
            self.state = "approved"
            self.letters += 1

    @act(DIRECTOR, 2)
    def approve(self):
        require(self.state == "drafted")
        require(self.is_checked)
        self.state, self.approval = "approved", self.decide()

    @act(CLERK, on=lately)
    def sign(self, on):
        require(self.state == "approved")
        self.require_true(on)
        self.state, self.signed_on = "signed", on

    @act(CLERK, on=either(lately, around("signed_on")))
    def record(self, on):
        require(self.state == "signed")
        self.require_true(on, self.signed_on)
        self.state, self.recorded_on = "recorded", on
        self.letters += 1

    @act(CLERK, 0.5)
    def take_back(self):
        require(self.state in ("signed", "recorded"))
        self.state, self.signed_on, self.recorded_on = "approved", None, None

    @act(DIRECTOR, 0.5)
    def reopen(self):
        """Only another recording changes a text that is recorded."""
        require(self.state in ("approved", "signed"))
        self.withdraw_approval()
        self.send_back()

    @act(DIRECTOR, 0.1)
    def find_none_needed(self):
        require(self.state not in ("recorded", "canceled"))
        self.withdraw_approval()
        self.state = "canceled"

    @act(OTHERS, 0.05)
    def void_permit(self):
        assume(self.state not in ("recorded", "canceled"))
        self.find_none_needed()
