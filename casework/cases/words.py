"""The words by which a record is found, with the differences that people ignore taken out."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from standards.streets import SPELLED_OUT

DIRECTIONS = {"n": "north", "s": "south", "e": "east", "w": "west"}
LONG_FORMS = SPELLED_OUT | DIRECTIONS
# These are typed inside a word or left out: 59024-100, O'Brien, L.L.C.
INSIDE_A_WORD = re.compile(r"[-.'\u2010-\u2015\u2019]")
PADDED_NUMBER = re.compile(r"\b([A-Z]+-\d{4}-)0+(\d+)\b")
# Letters whose stroke Unicode does not count as an accent.
STROKED = str.maketrans("øłđ", "old")
# A rural house number, such as N6120, which is also written with a space.
FIRE_NUMBER = re.compile(r"([nsew])([0-9]+)")
# An address pasted whole ends in a city with a state or a ZIP code, which few records keep.
POSTAL = re.compile(
    r"(\s*#?[nsew]?[0-9][^,]* [^,]+),[^0-9]+(?:, ?[a-z]{2}\.?|\b[0-9]{5}(?:-[0-9]{4})?)\s*",
    re.IGNORECASE,
)
MOST_WORDS = 24

# The ways in which one word may stand in the stored text.
Spellings = tuple[str, ...]


def plain(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).casefold().translate(STROKED)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", INSIDE_A_WORD.sub("", text.lower()))


def searchable(text: str) -> str:
    """What is stored: the words, each abbreviation spelled out, and a number without its zeros.

    A change here needs a migration that writes the text of every case, parcel and owner again.
    """
    words = plain(PADDED_NUMBER.sub(r"\g<0> \1\2", text))
    return " ".join(f"{word} {LONG_FORMS[word]}" if word in LONG_FORMS else word for word in words)


def sought(typed: str, *, unfinished: bool = False) -> list[Spellings]:
    """What the stored text must contain. The last word of `unfinished` text may be cut short."""
    postal = POSTAL.fullmatch(typed)
    words = plain(postal[1] if postal else typed)[:MOST_WORDS]
    found: list[Spellings] = []
    for word, following in zip_longest(words, words[1:], fillvalue=""):
        if word in DIRECTIONS and following:  # Or N would be found in every Avenue.
            found.append((DIRECTIONS[word], word + following))
        elif fire := FIRE_NUMBER.fullmatch(word):
            found.append((word, f"{DIRECTIONS[fire[1]]} {fire[2]}"))
        elif word in SPELLED_OUT and unfinished and not following:
            found.append((SPELLED_OUT[word], f" {word}"))
        else:
            found += [(part,) for part in SPELLED_OUT.get(word, word).split()]
    return list(dict.fromkeys(found))


def street_pattern(word: str) -> str:
    """A regex for any spelling of a word such as Rd. or North, in text that is not normalized."""
    bare = "".join(plain(word))
    full = LONG_FORMS.get(bare, bare)
    forms = [short for short, long in LONG_FORMS.items() if long == full]
    return f"(^|[^a-z])({'|'.join([full, *forms])})([^a-z]|$)" if forms else ""


def holds(text: str, words: Sequence[Spellings]) -> bool:
    """Whether a search would find this text, if it were stored."""
    stored = searchable(text)
    return all(any(each in stored for each in spellings) for spellings in words)
