"""The generated text, measured as it is laid out. The figures are Wis. Stat. 59.43(2m)'s."""

import re
from dataclasses import replace
from decimal import Decimal
from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from casework.notices import pdf
from casework.town.law import current_law
from casework.town.models import Town
from permits.agreements import text
from permits.agreements.actions import drafts, recording
from permits.agreements.particulars import Facility, Particulars, Person
from tests import pages
from tests.needs import need
from tests.permits.agreements import examples

PX = 96
OWNER = Person("Pat Example", "1 Sample Road, Exampleton, WI")
POND = Facility("Pond A", "wet_pond", "Half an acre", Decimal(174_240), "Mow twice a year")
PLAIN = Particulars(
    title="Example warehouse",
    address="100 Sample Road",
    parcels=("59024000001",),
    legal_description="Lot 1, Block 2, Example Acres",
    owner=OWNER,
    maintainer=OWNER,
    facilities=(POND,),
    drafter="Dana Drafter",
    return_address=examples.RETURN_TO,
    town_signer="Dee Example, Director of Public Works",
)
# Each is as long as its form allows, and some have no place to break.
CROWDED = replace(
    PLAIN,
    title="W" * 200,
    parcels=tuple(f"59024{lot:06d}" for lot in range(1, 31)),
    legal_description="thence North 89 degrees East 100 feet; " * 120,
    owner=Person("Example Holdings " * 17, "M" * 400, ("Sam Sample " * 13, "W" * 150)),
    maintainer=Person("W" * 300, "2 Sample Road", ("Lee Example, President",)),
    facilities=(replace(POND, name="W" * 100, schedule="Mow. " * 300), POND),
    drafter="W" * 150,
    return_address="\n".join(["W" * 49] * 5),
)


def laid_out(particulars, **options):
    need(pdf.available(), "Pango")
    import weasyprint

    law = current_law()
    page = pdf.standalone("", text.compose(particulars, law, **options), text.css(law))
    return [page._page_box for page in weasyprint.HTML(string=page).render().pages]


def boxes(box):
    yield box
    for child in getattr(box, "children", ()):
        yield from boxes(child)


def edges(box):
    """Left, top, right and bottom, in inches from the paper's upper left corner."""
    left, top = box.border_box_x(), box.border_box_y()
    return left / PX, top / PX, (left + box.border_width()) / PX, (top + box.border_height()) / PX


def ink(page):
    """Everything that marks the paper, running headers and footers too: words and rules."""
    sides = ("top", "right", "bottom", "left")
    return [
        box
        for box in boxes(page)
        if getattr(box, "text", "").strip()
        or any(getattr(box, f"border_{side}_width", 0) for side in sides)
        or box.style["background_color"].alpha
    ]


def having(page, name):
    """The outermost box of each element with that class or tag."""
    found = {}
    for box in boxes(page):
        if box.element is not None and name in (box.element.tag, box.element.get("class")):
            found.setdefault(box.element, box)
    return list(found.values())


def words(box):
    return " ".join(" ".join(getattr(b, "text", "") for b in boxes(box)).split())


@pytest.mark.parametrize("case", ["plain", "crowded", "demo amendment"])
def test_the_page_leaves_the_spaces_that_the_statute_requires(case, db, request):
    particulars, options = PLAIN if case == "plain" else CROWDED, {}
    if case == "demo amendment":
        original, applicant = map(request.getfixturevalue, ["recorded", "applicant"])
        recording.amend(original, applicant, purpose="A new schedule. " * 120)
        Town.objects.update(is_demo=True)
        options = {"agreement": original.pending_amendment, "mark": "Draft. Not to be signed."}
    sheets = laid_out(particulars, **options)
    first = sheets[0]

    for left, top, right, _ in map(edges, ink(first)):
        assert right <= 8.5 - 3 or top >= 3, "in the space for the recording stamp"
        assert left >= 2 or top >= 0.5, "in the space for the document number"
    for sheet in sheets:
        assert (sheet.margin_width(), sheet.margin_height()) == (8.5 * PX, 11 * PX)
        for box in ink(sheet):
            left, top, right, bottom = edges(box)
            assert top >= 1 - 0.001
            assert min(left, 8.5 - right, 11 - bottom) >= 0.25
            assert tuple(box.style["color"].coordinates) == (0, 0, 0)

    (title,) = having(first, "h1")
    assert 0.5 <= edges(title)[1] < edges(title)[3] <= 3
    (address,), (parcels,) = having(first, "return-address"), having(first, "parcel-numbers")
    left, top, right, bottom = edges(address)
    assert right - left >= 3
    assert bottom - top >= 1
    assert 3 <= top <= 3.5
    assert left <= 5.5 < right
    assert edges(parcels)[1] >= bottom
    assert words(parcels).startswith("Parcel identification number")
    assert particulars.parcels[0] in words(parcels)
    assert "drafted by" in words(first)
    assert ("Demo." in words(first)) == (case == "demo amendment")

    everything = " ".join(map(words, sheets))
    assert all(number in everything for number in particulars.parcels)
    blocks = [words(block) for sheet in sheets for block in having(sheet, "signature")]
    assert len(blocks) == (2 if case == "plain" else 4)
    for block in blocks:  # A block that split would be found twice, each time in part.
        assert re.search("State of Wisconsin.*acknowledged before me.*commission expires", block)


def test_the_blank_spaces_follow_the_profile(db, monkeypatch):
    law = current_law()
    rules = law.agreement.recording.model_copy(
        update={"stamp_space_in": Decimal("3.5"), "number_space_height_in": Decimal("1.5")}
    )
    other = law.model_copy(
        update={"agreement": law.agreement.model_copy(update={"recording": rules})}
    )
    monkeypatch.setattr(text, "spaces_css", lambda _, real=text.spaces_css: real(other))
    for left, top, right, _ in map(edges, ink(laid_out(PLAIN)[0])):
        assert right <= 8.5 - 3.5 or top >= 3.5
        assert left >= 2 or top >= 1.5


def test_the_pdf_holds_all_eight_provisions_and_keeps_typed_text_as_text(
    agreement, applicant, director, as_user
):
    need(pdf.available(), "Pango")
    examples.revise(agreement, applicant, legal_description="Lot <b>1</b> & {{ 2 }}")
    examples.use_generated_text(agreement, applicant)
    drafts.approve(agreement, director)
    response = as_user(applicant).get(reverse("agreement_pdf", args=[agreement.uuid]))
    read = PdfReader(BytesIO(b"".join(response.streaming_content)))
    said = " ".join(" ".join(page.extract_text() for page in read.pages).split())
    for phrase in [
        *(f"266-11B({n})" for n in range(1, 9)),
        "Pond A: Wet detention pond",
        "4 acres",
        "Mow twice a year",
        "is responsible for the long-term maintenance",
        "shall maintain the Practices in accordance with the Schedule",
        "enter the Property and inspect",
        "keep public records",
        "within the reasonable time",
        "special charge against the Property under Wis. Stat. ch. 66, subch. VII",
        "every later owner",
        "Lot <b>1</b> & {{ 2 }}",
        "drafted by Dana Drafter",
        "Director Example, Director of Public Works",
    ]:
        assert phrase in said
    assert "Draft" not in said.replace("Drafter", "")


def test_without_pango_the_agreement_is_a_page_to_print(agreement, applicant, as_user, no_pango):
    client = as_user(applicant)
    response = client.get(reverse("agreement_pdf", args=[agreement.uuid]), follow=True)
    assert "Print this page instead" in pages.text(response)
    assert "Not approved, and not to be signed" in pages.text(response)
    lengths = client.get(reverse("agreement_css", args=[agreement.uuid]))
    assert b"--stamp-space: 3in" in lengths.content


@pytest.mark.parametrize(
    ("party", "signer", "represents"),
    [
        ("Pat Example", "Pat Example", False),
        ("Pat Example and Lee Example", "Lee Example", False),
        ("Pat Example Holdings, LLC", "Pat Example", True),
        ("Town of Sheboygan", "", True),
    ],
)
def test_only_someone_who_signs_for_another_is_acknowledged_as_doing_so(party, signer, represents):
    assert text.Signature("Owner", party, signer).represents == represents
