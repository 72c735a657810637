"""The scenes that the tracker would report for a script, worked out with no pixels."""
