"""The engineering of an application: its plan as data, and how it meets § 266-8."""
