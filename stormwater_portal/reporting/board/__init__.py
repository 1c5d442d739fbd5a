"""The report to the governing board. It holds totals only, so anyone may be handed it."""
