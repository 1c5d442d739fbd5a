"""The law as data and pure functions. Nothing here reads a database, a request or the clock."""
