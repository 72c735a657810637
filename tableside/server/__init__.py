"""The dashboard's server: Flask views and the live stream."""
