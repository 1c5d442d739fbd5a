"""The portal at 10,000 and 100,000 cases, against a stock Django admin. See docs/speed.md."""
