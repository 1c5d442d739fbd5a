"""Article I permits, from the application on."""
