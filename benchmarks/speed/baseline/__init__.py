"""A stock Django admin over the same cases. The portal itself has none."""
