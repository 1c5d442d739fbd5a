"""Runs that break real servers on purpose. They take minutes, so only `make drills` runs them."""
