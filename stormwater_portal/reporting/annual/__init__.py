"""The worksheet for the yearly report that the MS4 permit requires."""
