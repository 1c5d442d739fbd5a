"""How one rule becomes a check, and a standard's checks become its finding."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from standards.findings import Check, Finding, Status, worst
from standards.profile import Profile, Provision
from standards.profile.performance import Heading
from standards.wording import in_a_sentence

MOST_REASONS = 8
EXPLAINED = "The engineer explains that no more is practicable, and that needs a decision."


@dataclass(frozen=True)
class Rule:
    """What is required of one subject."""

    subject: str
    section: str
    requirement: str

    def gives(self, status: Status, provided: str, reason: str) -> Check:
        return Check(self.subject, self.section, status, self.requirement, provided, reason)

    def met(self, provided: str, reason: str) -> Check:
        return self.gives(Status.MET, provided, reason)

    def exempt(self, provided: str, reason: str) -> Check:
        return self.gives(Status.EXEMPT, provided, reason)

    def undecided(self, provided: str, reason: str) -> Check:
        return self.gives(Status.NEEDS_DECISION, provided, reason)

    def missing(self, what: str) -> Check:
        return self.gives(Status.MISSING, "Not stated.", f"The plan does not state {what}.")

    def short(self, provided: str, reason: str, explanation: str = "") -> Check:
        """A shortfall. An explanation puts it before the Town, and never passes it (§ 266-6)."""
        if not explanation:
            return self.gives(Status.NOT_MET, provided, reason)
        return closed(self.undecided(explained(provided, explanation), reason), EXPLAINED)


def explained(provided: str, explanation: str) -> str:
    return f"{provided} Maximum extent practicable: “{explanation}”" if explanation else provided


def closed(check: Check, closing: str) -> Check:
    return replace(check, reason=f"{check.reason} {closing}", closing=f"{check.closing} {closing}")


def attested(
    subject: str, provision: Provision, answer: bool | None, explanation: str = ""
) -> Check:
    """A condition that rests on the engineer's yes or no."""
    rule = Rule(subject, provision.section, f"{provision.text}.")
    claim = in_a_sentence(provision.text)
    if answer is None:
        return rule.missing(f"whether {claim}")
    if answer:
        return rule.met("Yes.", f"The plan states that {claim}.")
    return rule.short("No.", f"The plan does not show that {claim}.", explanation)


def unless_excused(checks: Iterable[Check], doubts: Iterable[Check]) -> list[Check]:
    """Where the Town might excuse a standard, what falls short of it awaits that decision.

    A plan that passes either way leaves nothing to decide.
    """
    checks = list(checks)
    for doubt in doubts:
        if all(check.status in (Status.MET, Status.EXEMPT) for check in checks):
            break
        checks = [*(_deferred(check) for check in checks), doubt]
    return checks


def _deferred(check: Check) -> Check:
    if check.status not in (Status.NOT_MET, Status.MISSING):
        return check
    return replace(check, status=Status.NEEDS_DECISION)


def conclude(
    standard: str,
    law: Profile,
    checks: Sequence[Check],
    *,
    required: Decimal | None = None,
    notes: Iterable[str] = (),
    when_met: str = "",
) -> Finding:
    """The worst check decides. `when_met` stands in for a long list of passes."""
    heading: Heading = getattr(law.performance, standard)
    status = worst(check.status for check in checks)
    deciding = [check for check in checks if check.status is status]
    reason = when_met if when_met and status is Status.MET else _reasons(deciding)
    flags = tuple(dict.fromkeys(notes))
    return Finding(
        standard, heading.title, heading.section, status, reason, required, tuple(checks), flags
    )


def _reasons(checks: Sequence[Check]) -> str:
    reasons = list(dict.fromkeys(check.reason.removesuffix(check.closing) for check in checks))
    if len(reasons) > MOST_REASONS:
        reasons[MOST_REASONS:] = [f"The checks list {len(reasons) - MOST_REASONS} more."]
    closings = dict.fromkeys(check.closing for check in checks)
    return " ".join(reasons) + "".join(closings)


def figure(value: Decimal) -> str:
    """Every digit that was given, so that a near miss never reads as the limit itself."""
    digits = f"{value:,f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def same_words(one: str, other: str) -> bool:
    """Whether two names differ only in case, spacing, punctuation or a leading article."""

    def letters(words: str) -> str:
        return "".join(filter(str.isalnum, words.casefold())).removeprefix("the")

    return letters(one) == letters(other)
