"""Cases, who may see them, their numbers and the links between them."""

from __future__ import annotations

from datetime import date
from functools import cache, cached_property
from typing import Any, ClassVar, Self
from uuid import uuid4

from django.apps import apps
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django_fsm import ConcurrentTransitionMixin, FSMField

from casework import registry
from casework.cases import index
from casework.cases.models.parties import Party
from casework.cases.words import searchable, sought
from casework.parcels.models import Parcel
from casework.people.models import Designation, Role, User
from casework.remembering import remembered
from casework.town.law import current_law, law_as_kept
from casework.town.models import StoredProfile
from standards.profile import Profile


class Cases(models.QuerySet["Case"]):
    def filed(self) -> Self:
        return self.filter(number__isnull=False)

    def of_party(self, user: User) -> Self:
        return self.filter(pk__in=Party.objects.current().filter(user=user).values("case"))

    def for_staff(self, user: User) -> Self:
        """The filed cases that this person sees as staff: all but their own."""
        if not user.works_for_town:
            return self.none()
        hidden = hidden_from(user)
        return self.filed().exclude(pk__in=hidden) if hidden else self.filed()

    def visible_to(self, user: User) -> Self:
        """The filed cases on which this person has any role."""
        if not user.works_for_town:
            return self.filed().of_party(user)
        return self.filed().exclude(pk__in=hidden_from(user) - party_to(user))

    def in_state(self, *states: str) -> Self:
        kinds = [kind for kind, model in _kinds().items() if issubclass(model, self.model)]
        return self.filter(state__in=states, kind__in=kinds)

    def reread(self) -> dict[int, Case]:
        """By key, each as an instance of its own kind, with one query for each kind."""
        found: dict[int, Case] = {}
        for kind in self.order_by().values_list("kind", flat=True).distinct():
            own = _kinds()[kind]._default_manager.filter(kind=kind, pk__in=self.values("pk"))
            found |= own.select_related("profile").in_bulk()
        return found

    def matching(self, words: str, *, newest: int = 0) -> Self:
        """Those that have every word. Punctuation alone finds nothing. See `Index.containing`."""
        wanted = sought(words)
        if words.strip() and not wanted:
            return self.none()
        return self.filter(index.CASES.containing(wanted, newest=newest))


class Case(ConcurrentTransitionMixin, models.Model):
    """Whatever owns a deadline, a notice or money. Each kind inherits and adds its transitions."""

    NUMBER_PREFIX: ClassVar[str]
    # Whether a picture loses its metadata and its name, whichever field it is attached to.
    STRIPS_PHOTOS: ClassVar[bool] = False
    IS_MAPPED: ClassVar[bool] = False

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    kind = models.CharField(max_length=30, editable=False, help_text="The subclass's model name.")
    state = FSMField(editable=False, db_index=True)
    # Null until filing, so that the numbers can be unique.
    number = models.CharField(max_length=20, null=True, unique=True, editable=False)  # noqa: DJ001
    title = models.CharField(max_length=200, blank=True)
    address = models.CharField(max_length=200, blank=True)
    parcels = models.ManyToManyField(Parcel, related_name="cases")
    profile = models.ForeignKey(StoredProfile, models.PROTECT, null=True, related_name="+")
    on_paper = models.BooleanField(default=False, help_text="Staff entered it from paper.")
    by_mail = models.BooleanField(default=False, help_text="No consent to electronic notices.")
    created_at = models.DateTimeField(default=timezone.now)
    filed_on = models.DateField(null=True, db_index=True)
    search_text = models.TextField(blank=True, editable=False)

    objects = Cases.as_manager()

    class Meta:
        # An approved agreement is in hand, and an approved application is one of thousands.
        indexes = [models.Index(fields=["state", "kind"], name="case_state_kind")]

    def __str__(self) -> str:
        return f"{self.number or 'Draft'}: {self.title or 'Untitled'}"

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.uuid])

    @property
    def link(self) -> str:
        """The address to give in an e-mail or a letter."""
        return settings.SITE_URL + self.get_absolute_url()

    @property
    def is_draft(self) -> bool:
        return self.number is None

    @property
    def state_label(self) -> str:
        """In its own kind's words, also in a list that reads `Case` alone."""
        states = getattr(_kinds().get(self.kind), "State", None)
        labels = dict(states.choices) if states else {}
        return str(labels.get(self.state, self.state)).replace("_", " ").capitalize()

    @cached_property
    def law(self) -> Profile:
        if self.profile_id == StoredProfile.key_of(settings.PROFILE_SOURCE):
            return current_law()  # Its text need not be read from the database.
        return law_as_kept(self.profile.source) if self.profile else current_law()

    @property
    def law_adopted_on(self) -> date:
        """Nothing on the case can have been done before this."""
        return self.law.town.adopted_on

    @property
    @remembered
    def has_addressee(self) -> bool:
        """A report may come in long before anyone knows who answers for it."""
        return self.parties.current().leading().exists()

    @property
    @remembered
    def addressee(self) -> Party:
        """The one party who answers for the case: its applicant, or its responsible party."""
        return self.parties.current().leading().get()

    @property
    def shares_kept_on(self) -> Case:
        """The case that says how the Town's costs on this one are divided among its parcels."""
        return self

    @property
    def fixed_parcels(self) -> list[Parcel]:
        """Those that staff cannot take off the case, because something stands on them."""
        return []

    def reread(self) -> Self:
        """A fresh copy, as an instance of its own kind."""
        return _kinds()[self.kind]._default_manager.get(pk=self.pk)

    def locked(self) -> Self:
        """A fresh copy that nobody else can act on until this transaction ends."""
        if type(self) is Case:  # Its own kind may have other cases to lock first.
            return self.reread().locked()
        Case.objects.select_for_update().values("pk").get(pk=self.pk)
        return self.reread()

    def roles_of(self, user: User) -> frozenset[Role]:
        """The one visibility rule: with no role on a case, a person cannot see it.

        Staff who are a party see it only as a party. A draft belongs to its parties,
        or to the clerks if it is being entered from paper.
        """
        if user.is_active and self.pk in party_to(user):
            return frozenset({Role.APPLICANT})
        powers = user.powers()
        if self.is_draft and not (self.on_paper and Role.CLERK in powers):
            return frozenset()
        if powers and self.kind in registry.KEPT_FROM and self.pk in hidden_from(user):
            return frozenset()
        return powers

    def staff(self, *roles: Role) -> models.QuerySet[User]:
        """The holders of these roles who may act on this case."""
        own = self.parties.current().filter(user__isnull=False).values("user")
        return User.objects.holding(*roles).exclude(pk__in=own)

    def deciders(self, since: date, until: date) -> models.QuerySet[User]:
        """The Directors, and anyone who was a designee on a day between these two."""
        named = Designation.objects.filter(starts_on__lte=until, ends_on__gte=since)
        standing = named.exclude(revoked_at__date__lt=since).values("designee")
        directors = User.objects.filter(groups__name=Role.DIRECTOR).values("pk")
        own = self.parties.current().filter(user__isnull=False).values("user")
        either = models.Q(pk__in=directors) | models.Q(pk__in=standing)
        return User.objects.filter(either).exclude(pk__in=own)

    def take_number(self, filed_on: date) -> None:
        """Numbers are gapless within a year, because the counter rolls back with the filing."""
        counters = YearlyCounter.objects.select_for_update()
        counter, _ = counters.get_or_create(prefix=self.NUMBER_PREFIX, year=filed_on.year)
        counter.last += 1
        counter.save()
        self.number = f"{counter.prefix}-{counter.year}-{counter.last:04d}"
        self.filed_on = filed_on
        self.profile = self.profile or StoredProfile.current()

    def open_from(self, origin: Case, relation: CaseLink.Relation, on: date) -> None:
        """Number and save a case that follows from another, on its land and with its people."""
        self.kind = str(self._meta.model_name)
        for name in ("title", "address", "profile", "on_paper", "by_mail"):
            setattr(self, name, getattr(self, name) or getattr(origin, name))
        self.take_number(on)
        self.save()
        self.parcels.set(origin.parcels.in_force())
        for party in origin.parties.current():
            role = Party.Role.RESPONSIBLE if party.leads else party.role
            self.parties.create(
                role=role,
                user=party.user,
                takes_email=party.takes_email,
                since=on,
                **party.details(),
            )
        self.links_out.create(relation=relation, target=origin)
        self.reindex()

    def reindex(self) -> None:
        """Only what a party can see goes in, so a search gives nothing else away."""
        people = self.parties.values_list("name", "organization")
        words = [self.number or "", self.title, self.address]
        words += [parcel.number for parcel in self.parcels.all()]
        words += Parcel.objects.filter(passages__case=self).values_list("number", flat=True)
        words += [word for person in people for word in person]
        self.search_text = searchable(" ".join(words))


@remembered
def party_to(user: User) -> frozenset[int]:
    """The keys of a person's own cases."""
    own = Party.objects.current().filter(user=user).order_by()
    return frozenset(own.values_list("case", flat=True))


@remembered
def hidden_from(user: User) -> frozenset[int]:
    """The keys of the few cases that a staff member does not see as staff."""
    kept = (about(user).order_by() for about in registry.KEPT_FROM.values())
    first, *rest = (cases.values_list("pk", flat=True) for cases in kept)
    return party_to(user).union(first.union(*rest, all=True))


@cache
def _kinds() -> dict[str, Any]:
    return {m._meta.model_name or "": m for m in apps.get_models() if issubclass(m, Case)}


class YearlyCounter(models.Model):
    prefix = models.CharField(max_length=6)
    year = models.PositiveSmallIntegerField()
    last = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["prefix", "year"], name="one_counter_a_year")
        ]

    def __str__(self) -> str:
        return f"{self.prefix}-{self.year}: {self.last}"


class CaseLink(models.Model):
    """Reads as a sentence: `source` is the `relation` of `target`."""

    class Relation(models.TextChoices):
        PERMIT = "permit", "Permit"
        RESUBMISSION = "resubmission", "Resubmitted as"
        LOT = "lot", "Lot in this common plan"
        MODIFICATION = "modification"
        AGREEMENT = "agreement", "Maintenance agreement"
        AMENDMENT = "amendment"
        PRACTICE = "practice"
        VIOLATION = "violation"
        APPEAL = "appeal"
        DISCHARGE = "discharge", "Investigation"
        DUPLICATE = "duplicate", "Merged from"
        PETITION = "petition"
        FACILITY = "facility"

    BACKWARD = {
        "permit": "Application",
        "resubmission": "Resubmission of",
        "lot": "Common plan",
        "modification": "Modifies permit",
        "agreement": "For",
        "amendment": "Amends",
        "practice": "Built under permit",
        "violation": "Concerns",
        "appeal": "From",
        "discharge": "Opened from",
        "duplicate": "Merged into",
        "petition": "From",
        "facility": "Concerns",
    }

    source = models.ForeignKey(Case, models.CASCADE, related_name="links_out")
    relation = models.CharField(max_length=30, choices=Relation)
    target = models.ForeignKey(Case, models.CASCADE, related_name="links_in")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["source", "relation", "target"], name="one_link")
        ]

    def __str__(self) -> str:
        return f"{self.source_id} is the {self.relation} of {self.target_id}"
