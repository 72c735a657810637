"""The sign-in cookie. A Pi's clock steps back after a power cut, so nothing here goes by it."""

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature

from tableside.server.common import limits


class Cookies(SecureCookieSessionInterface):
    @staticmethod
    def _name(app: Flask, request: Request) -> str:
        """A browser sends a cookie to every port. One from HTTPS is apart, and never crosses in the clear."""
        return f"{'__Host-' if request.is_secure else ''}{app.config['SESSION_COOKIE_NAME']}"

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        signer = self.get_signing_serializer(app)
        assert signer
        try:
            return SecureCookieSession(signer.loads(request.cookies.get(self._name(app, request), "")))
        except BadSignature:
            return SecureCookieSession()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """The phone counts the days, by Max-Age."""
        response.vary.add("Cookie")
        if session.modified and (signer := self.get_signing_serializer(app)):
            response.set_cookie(
                self._name(app, request),
                signer.dumps(dict(session)),
                max_age=limits.SIGNED_IN_DAYS * 24 * 3600 if session.permanent else None,
                secure=request.is_secure,
                httponly=True,
                samesite="Lax",  # A QR code is a link from outside. The CSRF token guards every change.
            )
