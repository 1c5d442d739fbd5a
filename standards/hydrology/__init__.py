"""TR-55 runoff, the NRCS unit hydrograph, and level-pool routing."""
