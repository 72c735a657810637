"""Draws the wiring diagrams and fills in the guides' tables, from the pin map that the product uses."""
