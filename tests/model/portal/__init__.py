"""Each act of a model as a call of the real act, and what the portal then shows."""
