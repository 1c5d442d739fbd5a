"""Article II: illicit discharge detection and elimination."""
