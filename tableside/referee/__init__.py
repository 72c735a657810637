"""Settled cards and the host's taps in; events, alerts, questions and results out. Pure."""
