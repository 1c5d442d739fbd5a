"""The generated agreement, laid out for the Register of Deeds (Wis. Stat. 59.43(2m))."""

import hashlib
import html
import re
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from casework.notices import pdf
from casework.town.models import Town
from permits.agreements.models import Agreement
from permits.agreements.particulars import Particulars
from standards.profile import Profile

# More than these are left to the exhibit, so that a subdivision cannot crowd the first page.
MOST_PARCELS_ON_PAGE_ONE = 4


@dataclass(frozen=True)
class Signature:
    role: str
    party: str
    signer: str

    @property
    def represents(self) -> bool:
        """One of two owners who are named together signs in their own right."""
        return self.signer not in (self.party, *re.split(r",? and |,? & |, ", self.party))


def title(*, amendment: bool = False) -> str:
    return f"{'Amendment to ' if amendment else ''}Stormwater Maintenance Agreement"


def compose(
    particulars: Particulars, law: Profile, *, agreement: Agreement | None = None, mark: str = ""
) -> str:
    """The text as HTML. `mark` says on every page that this copy is not one to sign."""
    original = agreement.amends if agreement else None
    context = {
        "it": particulars,
        "law": law,
        "agreement": agreement,
        "original": original,
        "earlier": original.recorded_amendments if original else [],
        "title": title(amendment=bool(original)),
        "mark": mark,
        "is_demo": Town.get().is_demo,
        "parcels_fit": len(particulars.parcels) <= MOST_PARCELS_ON_PAGE_ONE,
        "signatures": _signatures(particulars, law),
        "facilities": [(f, law.practices.get(f.kind)) for f in particulars.facilities],
        "clauses": [(c, f"agreements/clauses/{c.key}.html") for c in law.agreement.clauses],
    }
    return render_to_string("agreements/text/agreement.html", context)


def _signatures(particulars: Particulars, law: Profile) -> list[Signature]:
    people = {"Owner": particulars.owner}
    if not particulars.owner_maintains and particulars.maintainer.name != law.town.name:
        people["Responsible Party"] = particulars.maintainer
    private = [
        Signature(role, person.name, signer)
        for role, person in people.items()
        for signer in person.signers or [person.name]
    ]
    return [*private, Signature(law.town.body, f"the {law.town.name}", particulars.town_signer)]


def of(agreement: Agreement) -> str | None:
    """The words that were approved, or the draft. None where the portal did not write it."""
    if agreement.is_drafted:
        mark = "Draft. Not approved, and not to be signed."
        return compose(agreement.particulars, agreement.law, agreement=agreement, mark=mark)
    canceled = agreement.state == Agreement.State.CANCELED
    return None if canceled else agreement.approved_text or None


def fingerprint(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()


def spaces_css(law: Profile) -> str:
    """The lengths that the statute sets, which `agreement.css` lays the page out around."""
    return render_to_string("agreements/text/spaces.css", {"rules": law.agreement.recording})


def css(law: Profile) -> str:
    return pdf.stylesheet("agreement") + spaces_css(law)


def as_pdf(words: str, law: Profile, name: str) -> bytes | None:
    return pdf.render(name, words, css(law))


def as_plain_text(words: str) -> str:
    """For a server that cannot make PDFs."""
    broken = re.sub(r"<br>|</(p|h\d|li|dt|dd)>", "\n", words)
    lines = (line.strip() for line in html.unescape(strip_tags(broken)).splitlines())
    return "\n\n".join(filter(None, lines)) + "\n"
