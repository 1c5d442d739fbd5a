from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest
from django.utils.http import urlencode

from casework.notices import outbox
from casework.town.law import current_law


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "duplicate_email": "Your account already has that address.",
        "email_password_mismatch": "That e-mail and password do not match. Check both.",
        "email_taken": "That address already has an account.",
        "enter_current_password": "That is not your current password.",
        "incorrect_password": "That is not your password.",
        "rate_limited": "That was too many tries. Wait a few minutes, and try again.",
        "too_many_login_attempts": (
            "That was too many wrong tries. Wait a few minutes, or reset your password."
        ),
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Through the outbox, so that people can register while the mail server is down."""
        site = {"name": f"the {current_law().town.name} stormwater portal"}
        context = {"email": email, "current_site": site, "law": current_law(), **context}
        message = self.render_mail(template_prefix, email, context)
        outbox.queue(email, message.subject, message.body)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        """The link says where the person was going, since it may be opened on another device."""
        url = super().get_email_confirmation_url(request, emailconfirmation)
        going_to = request and get_next_redirect_url(request)
        return f"{url}?{urlencode({'next': going_to})}" if going_to else url
