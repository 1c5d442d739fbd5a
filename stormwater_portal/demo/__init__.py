"""An invented town to try the portal on, built through the real acts."""
