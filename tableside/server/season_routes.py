"""The routes of the season."""

from flask import Flask

from tableside.server.parts import Parts


def register(app: Flask, parts: Parts) -> None:
    pass
