"""The read-only API, for GIS programs and scripts."""
