"""A staff member's calendar feed and morning digest."""
