"""Settings, routes and commands, and the pages that span every kind of case."""
