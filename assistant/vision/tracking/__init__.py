"""Follows a known board into the next picture."""
