from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from casework.people import two_factor
from casework.people.models import User
from casework.refusals import Refused
from stormwater_portal.management import database


class Command(BaseCommand):
    help = "Remove the second factor of someone who is locked out. It is logged, and they are told."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="The address that they sign in with.")

    def handle(self, *, email: str, **options: Any) -> None:
        database.require_migrated()
        person = User.objects.filter(email=email.strip().lower()).first()
        if person is None:
            raise CommandError(f"No account has the address {email}.")
        try:
            two_factor.reset_from_server(person)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        self.stdout.write(f"{person} can now sign in with a password alone.")
