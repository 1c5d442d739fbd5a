"""What a screener looks and smells for, and the words for each of its three severities."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Indicator:
    title: str
    severities: tuple[str, str, str]
    kinds: tuple[str, ...] = ()


DAMAGE = "damage"
INDICATORS = {
    "odor": Indicator(
        "Odor",
        ("Faint", "Distinct", "From afar"),
        ("Sewage", "Sour", "Fuel", "Rotten egg", "Detergent", "Other"),
    ),
    "color": Indicator(
        "Color",
        ("Faint", "In a bottle", "In the flow"),
        ("Brown", "Gray", "Yellow", "Green", "Orange or red", "Other"),
    ),
    "turbidity": Indicator("Turbidity", ("Slight", "Cloudy", "Opaque")),
    "floatables": Indicator(
        "Floatables", ("A few", "Some", "Many"), ("Sewage", "Suds", "Oil sheen", "Other")
    ),
    "stains": Indicator(
        "Stains", ("Slight", "Distinct", "Heavy"), ("Oily", "Flow line", "Paint", "Other")
    ),
    DAMAGE: Indicator(
        "Damage", ("Slight", "Distinct", "Severe"), ("Cracking", "Corrosion", "Peeling", "Other")
    ),
}
