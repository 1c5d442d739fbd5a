from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.http import urlencode

from casework.notices import outbox
from casework.people import two_factor
from casework.people.models import User
from casework.town.law import current_law
from casework.town.models import Town


def _at_own_address(url: str) -> str:
    """allauth takes the host and port from the request, and a stranger may have sent that."""
    return settings.SITE_URL + urlsplit(url).path


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "duplicate_email": "Your account already has that address.",
        "email_password_mismatch": "That e-mail and password do not match. Check both.",
        "email_taken": "That address already has an account.",
        "enter_current_password": "That is not your current password.",
        "incorrect_code": "That is not the code that we sent. Check it.",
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
        url = _at_own_address(super().get_email_confirmation_url(request, emailconfirmation))
        going_to = request and get_next_redirect_url(request)
        return f"{url}?{urlencode({'next': going_to})}" if going_to else url

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _at_own_address(super().get_reset_password_from_key_url(key))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's includes the Host header, so each port named there would get its own tries."""
        return credentials.get("email", credentials.get("username", "")).lower()

    def send_notification_mail(
        self, template_prefix: str, user: User, context: Any = None, email: str | None = None
    ) -> None:
        """Of allauth's notices, the portal sends those of a change to the second factor."""
        if template_prefix.startswith("mfa/"):
            self.send_mail(template_prefix, user.email, context or {})

    def clean_email(self, email: str) -> str:
        """An address that an account with a second factor has only claimed is free to register.

        Its real owner could not otherwise get it back, even by resetting that account's password.
        """
        if self.request and not self.request.user.is_authenticated:
            claims = EmailAddress.objects.filter(email=email.lower(), verified=False)
            claims.filter(user__in=two_factor.protected()).delete()
        return email

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """A demo's visitor came in with one click, and has no password to repeat."""
        if app == "allauth.mfa" and Town.get().is_demo:
            return False
        return super().is_reauthentication_required(app=app, **kwargs)


class SecondFactorAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "cannot_generate_recovery_codes": "Set up two-factor sign-in first.",
        "incorrect_code": "That code is wrong, or has been used. Try the next one.",
    }

    def get_totp_issuer(self) -> str:
        return f"{current_law().town.name} stormwater"
