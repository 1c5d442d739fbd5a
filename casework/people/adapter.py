from typing import Any

from allauth.account.adapter import DefaultAccountAdapter

from casework.notices import outbox
from casework.town.law import current_law


class AccountAdapter(DefaultAccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Through the outbox, so that people can register while the mail server is down."""
        site = {"name": f"the {current_law().town.name} stormwater portal"}
        context = {"email": email, "current_site": site, **context}
        message = self.render_mail(template_prefix, email, context)
        outbox.queue(email, message.subject, message.body)
