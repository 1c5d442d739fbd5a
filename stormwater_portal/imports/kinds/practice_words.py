"""What people call each kind of practice."""

import re

from standards.profile import Profile

# By the key that a profile gives the kind. "Pond" and "detention pond" could be wet or dry.
USUAL = {
    "wet_pond": (
        *("wet basin", "wet detention", "wet detention basin"),
        *("retention pond", "retention basin"),
    ),
    "dry_pond": ("dry basin", "dry detention", "dry detention pond", "detention basin"),
    "infiltration_basin": ("infiltration", "infiltration trench", "infiltration pond"),
    "bioretention": (
        *("rain garden", "biofilter", "biofiltration"),
        *("bioretention basin", "bioretention cell", "bioinfiltration"),
    ),
    "swale": ("grass swale", "grassed swale", "bioswale", "grassed waterway"),
    "filter_strip": ("vegetated filter strip", "buffer strip", "vegetated buffer"),
    "permeable_pavement": (
        *("porous pavement", "pervious pavement", "permeable pavers"),
        *("porous asphalt", "pervious concrete"),
    ),
    "underground_storage": ("underground detention", "underground vault", "underground chamber"),
    "separator": ("catch basin", "sump", "hydrodynamic separator", "oil and grit separator"),
    "other_structural": ("other",),
    "nonstructural": ("street sweeping", "sweeping"),
}


def _folded(words: str) -> str:
    return re.sub(r"[\W_]", "", words.casefold()).removesuffix("s")


def kind_called(words: str, law: Profile) -> str | None:
    """The profile's own keys and titles prevail over the usual words."""
    own = ((key, (key, kind.title)) for key, kind in law.practices.items())
    usual = ((key, names) for key, names in USUAL.items() if key in law.practices)
    wanted = _folded(words)
    return next((key for key, names in (*own, *usual) if wanted in map(_folded, names)), None)
