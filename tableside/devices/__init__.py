"""Cameras, recordings and pictures on disk."""
