"""A learner who talks HTTP to a real server."""

from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from lab.lessons.library import built_in_lessons
from tests.support.people import hidden_fields, picks


class Phone:
    def __init__(self, server):
        self.server, self.cookies = server, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def open(self, path, fields=None):
        data = None if fields is None else urlencode({**hidden_fields(self.text), **fields}, doseq=True).encode()
        with self.opener.open(self.server.local + path, data, timeout=30) as response:
            self.text, self.path = response.read().decode(), response.url.removeprefix(self.server.local)
        return self.text

    def join(self, code, name):
        self.open(f"/join/{code}")
        return self.open(f"/join/{code}", {"name": name})

    def answer(self, prompt=None):
        prompt = prompt or built_in_lessons()["duru"].prompts[0]
        return self.open(self.path.partition("#")[0], {**picks(prompt), "confidence": "fairly"})
