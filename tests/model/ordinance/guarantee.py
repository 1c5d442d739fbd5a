"""A financial guarantee (§ 266-12): what is required, posted, released and drawn."""

from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from tests.model.ordinance.days import DAY
from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    OTHERS,
    PARTY,
    Model,
    act,
    assume,
    dollars,
    either,
    one_of,
    require,
)

PARTS = ("construction", "maintenance")
PART = one_of(*PARTS)
REQUIRED = {"construction": Decimal("50000.01"), "maintenance": Decimal(2400)}


@dataclass
class Instrument:
    """Cash, if it never expires."""

    expires_on: date | None
    held: dict


def expiry(model, dice):
    return model.today + dice.choice([-1, 0, 5, 40, 365, 365]) * DAY


def near_what_is_held(model, dice):
    return max(model.held("construction") + dice.choice([-1, 0, 1]) * Decimal("0.01"), Decimal(1))


class Guarantee(Model):
    def __init__(self, today):
        super().__init__(today, "held")
        self.required, self.instruments = dict(REQUIRED), []
        # Earned back or drawn. The holder is not asked to post that again.
        self.spent = dict.fromkeys(PARTS, 0)
        self.has_as_builts = self.is_appealed = False
        self.cure_by, self.unrecovered = None, 0

    @property
    def unexpired(self):
        return [i for i in self.instruments if (i.expires_on or date.max) >= self.today]

    def held(self, part, among=None):
        return sum(i.held[part] for i in (self.instruments if among is None else among))

    def surplus(self, part, among=None):
        return self.held(part, among) - max(self.required[part] - self.spent[part], 0)

    def last_days(self):
        live = (i for i in self.instruments if any(i.held.values()))
        return [("guarantee_expiry", instrument.expires_on) for instrument in live]

    def figures(self):
        return {
            "instruments": [(i.expires_on, *i.held.values()) for i in self.instruments],
            "in the ledger": sum(map(self.held, PARTS)),
            "unrecovered": self.unrecovered,
        }

    def take(self, part, amount, in_order):
        for instrument in in_order:
            taken = min(amount, instrument.held[part])
            instrument.held[part] -= taken
            amount -= taken

    def give_back(self, part, amount):
        """What expires first goes first, and cash last."""
        self.take(part, amount, sorted(self.instruments, key=lambda i: i.expires_on or date.max))

    @act(
        CLERK,
        2,
        expires_on=either(expiry, expiry, one_of(None)),
        construction=dollars("0", "1000", "25000", "50000", "50000.01", "50000.01"),
        maintenance=dollars("0", "2400", "2400", "3000"),
    )
    def post(self, expires_on, construction, maintenance):
        assume(len(self.instruments) < 5)
        require(any(self.required.values()))
        require(construction or maintenance)
        require((expires_on or self.today) >= self.today)
        held = {"construction": construction, "maintenance": maintenance}
        self.instruments.append(Instrument(expires_on, held))
        self.letters += 1

    @act(CLERK, which=one_of(0, 1, 2), expires_on=expiry)
    def renew(self, which, expires_on):
        assume(which < len(self.instruments))
        instrument = self.instruments[which]
        require(instrument.expires_on)
        require(any(instrument.held.values()))
        require(expires_on > instrument.expires_on and expires_on >= self.today)
        instrument.expires_on = expires_on
        self.letters += 1

    @act(DIRECTOR, 3)
    def issue(self):
        """One part never makes up for the other, and expired paper covers nothing."""
        require(self.state == "held")
        require(all(self.surplus(part, self.unexpired) >= 0 for part in PARTS))
        self.state = "issued"
        self.letters += 1

    @act(
        DIRECTOR, 0.4, construction=dollars("0", "30000", "60000"), maintenance=dollars("0", "2400")
    )
    def set_amount(self, construction, maintenance):
        wanted = {"construction": construction, "maintenance": maintenance}
        require(wanted != self.required)
        self.required = wanted
        self.decide()

    def release(self, part, amount):
        """A permit that never took effect has earned nothing back."""
        require(self.state == "issued")
        require(0 < amount <= self.held(part))
        self.give_back(part, amount)
        self.spent[part] += amount
        self.letters += 1

    @act(DIRECTOR, percent=dollars("10", "33.33", "50", "100"))
    def release_share(self, percent):
        share = self.required["construction"] * percent / 100
        self.release("construction", share.quantize(Decimal("0.01"), ROUND_HALF_UP))

    @act(DIRECTOR, 0.5, amount=near_what_is_held)
    def release_amount(self, amount):
        self.release("construction", amount)

    @act(PARTY, 0.5)
    def file_as_builts(self):
        require(self.state == "issued")
        self.has_as_builts = True

    @act(DIRECTOR)
    def release_on_as_builts(self):
        require(self.has_as_builts)
        self.release("construction", self.held("construction"))

    @act(DIRECTOR, 0.3)
    def release_on_handover(self):
        self.release("maintenance", self.held("maintenance"))

    @act(DIRECTOR, 0.5)
    def release_excess(self):
        require(any(self.surplus(part) > 0 for part in PARTS))
        for part in PARTS:
            self.give_back(part, max(self.surplus(part), 0))
        self.letters += 1

    @act(DIRECTOR, cost=dollars("1500.55", "30000", "70000"))
    def do_work(self, cost):
        assume(not self.unrecovered)
        require(self.state == "issued")
        self.unrecovered = cost
        self.letters += 1

    @act(DIRECTOR, days=one_of(None, None, 0, 2))
    def give_notice(self, days):
        """With no time to cure, the Town may draw on the same day."""
        assume(not self.cure_by and not self.is_appealed)
        require(any(map(self.held, PARTS)))
        self.cure_by = self.today + (-1 if days is None else days) * DAY
        self.decide()

    @act(DIRECTOR, 0.3)
    def withdraw_notice(self):
        assume(not self.is_appealed)
        require(self.cure_by)
        self.cure_by = None
        self.letters += 1

    @act(OTHERS, 0.3)
    def appeal_notice(self):
        assume(self.cure_by and not self.is_appealed)
        self.is_appealed = True
        self.letters += 1

    @act(OTHERS, verdict=one_of("affirm", "reverse"))
    def decide_appeal(self, verdict):
        assume(self.is_appealed)
        self.is_appealed = False
        if verdict == "reverse":
            self.cure_by = None

    @act(DIRECTOR, 3, part=PART)
    def draw(self, part):
        """After written notice, for the Town's costs: cash first, then what expires first."""
        require(self.unrecovered)
        require(self.cure_by)
        require(self.today > self.cure_by)
        require(not self.is_appealed)
        amount = min(self.unrecovered, self.held(part, self.unexpired))
        require(amount)
        self.take(part, amount, sorted(self.unexpired, key=lambda i: i.expires_on or date.min))
        self.spent[part] += amount
        self.unrecovered -= amount
        self.decide()
