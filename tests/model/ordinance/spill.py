"""A spill (§ 266-28): notice by the next business day, and its confirmation within three."""

from tests.model.ordinance.days import business_days
from tests.model.ordinance.terms import (
    REVIEWER,
    STAFF,
    YES_OR_NO,
    Model,
    act,
    around,
    either,
    lately,
    one_of,
    require,
)

METHOD = one_of("telephone", "in_person", "fax", "web", "email", "dispatch")


class Spill(Model):
    VARIANTS = ({"hazardous": False}, {"hazardous": True})

    def __init__(self, today, hazardous):
        super().__init__(today, "open")
        self.learned_on, self.words, self.confirmed_on = today, [], None
        # A hazardous release must be called in at once, so there is no day to count.
        self.notify_by = None if hazardous else business_days(today, 1)

    @property
    def first_word(self):
        """Only word in person, by telephone or by fax is notice, and the first governs."""
        notices = (word for word in self.words if word[1] in ("telephone", "in_person", "fax"))
        return min(notices, key=lambda word: word[0], default=(None, None))

    @property
    def confirm_by(self):
        on, method = self.first_word
        return business_days(on, 3) if on and method != "fax" else None

    def last_days(self):
        if self.state == "open":
            yield "spill_notice", not self.first_word[0] and self.notify_by
            yield "spill_confirmation", not self.confirmed_on and self.confirm_by

    def figures(self):
        duties = ((self.first_word[0], self.notify_by), (self.confirmed_on, self.confirm_by))
        return {"late": [bool(done and due and done > due) for done, due in duties]}

    @act(STAFF, 2, method=METHOD, on=either(lately, around("notify_by")))
    def notify(self, method, on):
        require(self.state != "void")
        self.require_true(on, self.learned_on)
        self.words.append((on, method))

    @act(STAFF, on=either(lately, around("confirm_by")))
    def confirm(self, on):
        """It is in time if it was mailed in time, whenever it arrives."""
        require(self.state != "void")
        require(self.confirm_by)
        require(not self.confirmed_on)
        self.require_true(on, self.first_word[0])
        self.confirmed_on = on

    @act(REVIEWER, 0.4, in_error=YES_OR_NO)
    def close(self, in_error):
        require(self.state == "open")
        self.state = "void" if in_error else "closed"

    @act(REVIEWER)
    def reopen(self):
        require(self.state != "open")
        self.state = "open"
