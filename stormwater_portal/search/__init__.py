"""One box that finds a case, a parcel or an outfall."""
