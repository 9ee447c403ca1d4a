"""Flask's signed cookie. Here it holds only the CSRF token and the language; identity has a cookie of its own."""

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface

from lab.web.identity import cookie_name


class FormCookie(SecureCookieSessionInterface):
    def get_cookie_name(self, app: Flask) -> str:
        return cookie_name("forms")

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure
