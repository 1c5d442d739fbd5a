from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from standards import profile
from standards.profile.leftovers import leftovers
from standards.wording import acres, in_a_row

MOST_LINES_NAMED = 8


class Command(BaseCommand):
    help = "List the shipped profiles, print one to start from, or check your own."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        one_of = parser.add_mutually_exclusive_group()
        one_of.add_argument("name", metavar="NAME", nargs="?", help="A shipped profile to print.")
        one_of.add_argument("--check", metavar="FILE", help="A profile to check.")

    def handle(self, *, name: str | None, check: str | None, **options: Any) -> None:
        try:
            if check is not None:
                source = profile.read_source(check)
                self.stdout.write(_summary(profile.parse(source)))
                for word, lines in leftovers(source):
                    self.stdout.write(_left_over(word, lines))
            elif name is not None:
                self.stdout.write(profile.read_source(name))
            else:
                self.stdout.write("\n".join(profile.shipped()))
        except profile.ProfileError as error:
            raise CommandError(error) from error


def _left_over(word: str, lines: list[int]) -> str:
    named = [str(line) for line in lines[:MOST_LINES_NAMED]]
    if more := lines[MOST_LINES_NAMED:]:
        named.append(f"{len(more)} more")
    where = f"line{'s' if lines[1:] else ''} {in_a_row(named)}"
    return f"“{word}” may be left from a shipped profile, on {where}."


def _summary(law: profile.Profile) -> str:
    """The values that matter most, as they were read, for comparing with the ordinance."""
    review, least_ac = law.review, law.coverage.disturbed_ac
    storms = (f"{storm.years}-year ({storm.depth_in} in)" for storm in law.rainfall.storms)
    facts = {
        "Ordinance": law.town.ordinance,
        "Administered by": law.town.director_title,
        "Covers": f"{acres(least_ac)} disturbed, or more" if least_ac else "projects of any size",
        "First answer": review.period,
        "After information": review.period_after_information,
        "Deemed approval": review.deemed_approval_after or "when the time to answer runs out",
        "Office days": in_a_row(law.calendar.weekdays),
        "Storms": in_a_row(storms),
    }
    lines = (f"  {label}: {fact}" for label, fact in facts.items())
    return "\n".join([f"The profile of the {law.town.name} has no faults.", *lines])
