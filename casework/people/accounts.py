"""Accounts made by a link that stands in for verifying the address."""

from allauth.account.models import EmailAddress
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from casework.people.models import User
from casework.refusals import Refused


def verified_owner(email: str) -> User | None:
    """Anyone can register any address, so only a verified one says whose account it is."""
    return User.objects.filter(emailaddress__email=email, emailaddress__verified=True).first()


def check_active(user: User) -> None:
    if not user.is_active:
        raise Refused(f"The account of {user.email} has been turned off.", "email")


def open_account(email: str, *, name: str, password: str) -> User:
    """Make a verified account at an address that has no verified owner.

    An unverified account there may be a stranger's, so its name and password are replaced.
    """
    user = User.objects.filter(email=email).first() or User(email=email)
    check_active(user)
    user.name = name
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refused(" ".join(error.messages), "password") from error
    user.set_password(password)
    user.save()
    EmailAddress.objects.filter(user=user).delete()
    EmailAddress.objects.create(user=user, email=email, verified=True, primary=True)
    return user
