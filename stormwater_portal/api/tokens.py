"""Making, recognizing and revoking tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from casework.people.models import User
from casework.refusals import Refused
from stormwater_portal.api.models import Token, Tokens

PREFIX = "swp_"
MOST_EACH = 20
# A script that pages through the records should not write a row for every page.
USE_NOTED_EVERY = timedelta(minutes=1)


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue(owner: User, *, name: str, reach: str = Token.Reach.EVERYTHING) -> tuple[Token, str]:
    """The token and its secret, which can never be read again."""
    User.objects.select_for_update().get(pk=owner.pk)
    held = Token.objects.live().filter(owner=owner)
    if held.filter(name=name).exists():
        raise Refused("You have a token by that name. Revoke it, or choose another name.", "name")
    if held.count() >= MOST_EACH:
        raise Refused(f"You have {MOST_EACH} tokens, which is the limit. Revoke one first.")
    secret = PREFIX + secrets.token_hex(32)
    fields = {"name": name, "reach": reach, "sha256": _digest(secret), "ending": secret[-4:]}
    return Token.objects.create(owner=owner, **fields), secret


def recognize(secret: str) -> Token | None:
    """The live token with this secret, noted as used."""
    token = Token.objects.live().select_related("owner").filter(sha256=_digest(secret)).first()
    now = timezone.now()
    if token and (token.used_at is None or now - token.used_at >= USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def revocable_by(user: User) -> Tokens:
    return Token.objects.all() if user.is_director else Token.objects.filter(owner=user)


def revoke(token: Token, user: User) -> None:
    standing = revocable_by(user).filter(pk=token.pk, revoked_at=None)
    standing.update(revoked_at=timezone.now(), revoked_by=user)


def revoke_all(owner: User, by: User | None) -> None:
    standing = Token.objects.filter(owner=owner, revoked_at=None)
    standing.update(revoked_at=timezone.now(), revoked_by=by)
