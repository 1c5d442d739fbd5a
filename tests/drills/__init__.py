"""Runs that take minutes each. All are marked `drill`, which `make test` leaves out."""
