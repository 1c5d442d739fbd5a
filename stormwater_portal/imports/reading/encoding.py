"""Which encoding a file of text is in."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from stormwater_portal.imports.columns import Unreadable
from stormwater_portal.imports.reading.source import MB, quoted

MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# The encodings of Excel's three older kinds of CSV.
USUAL = {"cp1252": "Windows", "mac_roman": "Macintosh", "cp437": "MS-DOS"}
FAMILIAR = set("àáâãäåçèéêëíîïñóôöøúûüßÁÄÅÉÑÖØÜ°º§½¼¾±²·©®\xa0\u2018\u2019“”\u2013—…•")
CAPITAL_INSIDE = re.compile("[A-Za-z][À-Þ][a-z]")
ENOUGH_WORDS = 2000


def encoding_of(path: Path, notes: list[str]) -> str:
    with path.open("rb") as file:
        start = file.read(4096)
    for mark, encoding in MARKS.items():
        if start.startswith(mark):
            return encoding
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) * 0.8:
            return encoding
    return encoding_of_words(_words(path), notes)


def encoding_of_words(words: Iterator[bytes], notes: list[str]) -> str:
    """From the words that are not plain ASCII."""
    in_utf8, others = 0, []
    for word in words:
        try:
            word.decode()
            in_utf8 += 1
        except UnicodeDecodeError:
            others.append(word)
            if len(others) == ENOUGH_WORDS:
                break
    if not others:
        return "utf-8"
    if in_utf8 * 4 >= len(others):
        raise Unreadable(
            "The file mixes UTF-8 with another encoding, as in "
            f"{quoted(others[0].decode(errors='replace'))}. "
            "Retype that word and save the file as UTF-8."
        )
    encoding = _likeliest(b" ".join(others))
    example = quoted(others[0].decode(encoding, "replace"))
    notes.append(
        f"The text is read in the {USUAL.get(encoding, encoding)} encoding, as in {example}. "
        "If that looks wrong, save the file as UTF-8."
    )
    return encoding


def _likeliest(sample: bytes) -> str:
    """A detector misjudges a few accents among English words, so it has the last say only."""

    def strangers(encoding: str) -> int:
        text = sample.decode(encoding, "replace")
        odd = sum(not letter.isascii() and letter not in FAMILIAR for letter in text)
        odd += len(CAPITAL_INSIDE.findall(text))
        return odd + len(text) * ("\ufffd" in text)

    best = min(USUAL, key=strangers)
    if strangers(best) > max(20, len(sample) / 5) and (found := from_bytes(sample).best()):
        return found.encoding
    return best


def _words(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while block := file.read(MB) + file.readline(MB):
            if not block.isascii():
                yield from (
                    word for word in block.replace(b",", b" ").split() if not word.isascii()
                )
