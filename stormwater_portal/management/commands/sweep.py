from typing import Any

from django.core.management import BaseCommand, CommandError

from casework.notices.models import Email
from casework.timers.sweep import sweep
from stormwater_portal.management import database


class Command(BaseCommand):
    help = "Run the timers once: settle what has run out, send reminders, and empty the outbox."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        database.require_migrated()
        swept = sweep()
        self.stdout.write(
            f"Deadlines settled: {swept.settled}. Reminders: {swept.reminded}. "
            f"E-mails sent: {swept.sent}. E-mails failing: {Email.objects.failed().count()}."
        )
        if swept.failed:
            raise CommandError(f"The timers failed on {swept.failed} of the cases, named above.")
