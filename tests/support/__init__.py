"""Helpers and plain references for the tests. They share no code with the package."""
