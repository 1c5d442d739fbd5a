"""Changes to the plan of an open permit (§ 266-9D(5))."""
