"""A damaged file of any accepted type is kept as it came, or refused by its name."""

from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from casework.documents import photos, storage
from casework.refusals import Refused
from tests.casework.test_uploads import PDF, locked_pdf, zipped_pdf
from tests.mangling import examples, mangled_bytes, odd_texts

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL")


def photo(kind):
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.linear_gradient("L").resize((16, 8)).save(content := BytesIO(), kind, exif=turned)
    return content.getvalue()


PHOTOS = {f"site.{kind}": photo(kind) for kind in ("jpeg", "png", "tiff", "webp")}
PHOTOS["site.heic"] = Path(__file__).with_name("located.heic").read_bytes()
FILES = {"plan.pdf": PDF, "sealed.pdf": locked_pdf(""), "plans.zip": zipped_pdf()} | PHOTOS


@pytest.mark.parametrize("name", FILES)
@examples(20)
@given(data=st.data())
def test_a_damaged_file_is_kept_whole_or_refused(db, name, data):
    content = data.draw(mangled_bytes(FILES[name]))
    try:
        upload = storage.keep(ContentFile(content, name), None)
    except Refused as refusal:
        assert str(refusal).startswith(name)  # noqa: PT017 (either outcome is right)
    else:
        with upload.file.open("rb") as kept:
            assert kept.read() == content


@pytest.mark.parametrize("name", PHOTOS)
@examples(20)
@given(data=st.data())
def test_a_damaged_photo_is_drawn_anew_or_refused(name, data):
    try:
        kept = photos.stripped(ContentFile(data.draw(mangled_bytes(PHOTOS[name])), name))
    except Refused as refusal:
        assert str(refusal).startswith(name)  # noqa: PT017 (either outcome is right)
    else:
        assert (Image.open(kept).format, dict(Image.open(kept).getexif())) == ("JPEG", {})


@examples(40)
@given(st.lists(odd_texts | st.sampled_from(["..", "/", "\\", ".pdf"]), max_size=4).map("".join))
def test_a_good_file_is_kept_under_any_name(db, name):
    upload = storage.keep(ContentFile(PDF, name), None)
    assert upload.name.lower().endswith(".pdf")
    assert upload.name.isprintable()
    assert len(upload.name) <= 200
    assert ".." not in Path(upload.file.name).parts
