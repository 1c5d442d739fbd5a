from typing import Any

from django.core.mail import get_connection
from django.core.management import CommandError
from django.core.management.commands import sendtestemail

from casework.notices import outbox


class Command(sendtestemail.Command):
    help = "Send a test e-mail to each address, and say where it went."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(f"EMAIL_URL: nothing was sent. {outbox.explain(error)}") from error
        if outbox.only_saves_files():
            folder = get_connection().file_path
            self.stdout.write(
                f"Nothing was sent. The e-mail was saved as a file in {folder}. "
                "To send mail, set EMAIL_URL to your mail server."
            )
        else:
            self.stdout.write("The e-mail was sent. Check that it arrives, and not as spam.")
