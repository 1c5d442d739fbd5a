"""The kinds of record that can be imported, in the order in which a town should load them."""

from stormwater_portal.imports.kinds.base import Kind

KINDS: dict[str, Kind] = {}
