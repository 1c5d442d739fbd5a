"""The staff's map and the public's."""
