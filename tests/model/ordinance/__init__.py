"""The ordinance and our readings of it, written again. Nothing here imports the portal."""
