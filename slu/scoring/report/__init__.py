"""Scores for people to read, in a terminal or a browser."""
