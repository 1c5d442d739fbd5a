"""The kinds of record that can be imported, in the order in which a town should load them."""

from stormwater_portal.imports.kinds import guarantees, outfalls, parcels, permits, practices

KINDS = {
    module.KIND.name: module.KIND for module in (parcels, outfalls, permits, practices, guarantees)
}
