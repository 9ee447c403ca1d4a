"""What a real browser cannot be asked quickly: time passing, and the rule behind each decision."""

from datetime import UTC, datetime

import pytest

from lab.sim.cookies.dates import parse_date
from lab.sim.cookies.jar import LONGEST_LIFE, Jar
from lab.sim.cookies.origins import Access
from lab.sim.cookies.review import weaknesses
from lab.sim.scenario import Scenario
from lab.sim.world import run

HTTPS, HTTP = Access("https://www.shop.co.uk/a/b"), Access("http://www.shop.co.uk/a/b")
SCRIPT = Access(HTTPS.url, "script")


@pytest.mark.parametrize(
    ("header", "access", "rule"),
    [
        ("a=\x01", HTTPS, "control_character"),
        pytest.param("a=" + "ş" * 2048, HTTPS, "too_large", id="bytes"),
        (" = ; Secure", HTTPS, "empty"),
        ("a=1; Domain=co.uk", HTTPS, "public_suffix"),
        ("a=1; Domain=hop.co.uk", HTTPS, "foreign_domain"),
        ("a=1; Secure", HTTP, "secure_needs_https"),
        ("a=1; Secure", Access("http://localhost:8000"), "created"),
        ("a=1; HttpOnly", SCRIPT, "http_only_from_script"),
        ("kept=2; Path=/a", HTTP, "shadows_secure"),
        ("a=1", Access(HTTPS.url, cross_site=True), "set_cross_site"),
        ("a=1; SameSite=None", HTTPS, "none_needs_secure"),
        ("__sEcUrE-a=1", HTTPS, "secure_prefix"),
        ("__HOST-a=1; Secure", HTTPS, "host_prefix"),
        ("=__Host-a=1; Secure; Path=/", HTTPS, "nameless_prefix"),
        ("a=1; Path=/; Partitioned", HTTPS, "partitioned_needs_secure"),
        ("__hTTp-a=1; Secure", HTTPS, "http_prefix"),
        ("__Http-a=1; HttpOnly", HTTPS, "http_prefix"),
        ("__Http-a=1; Secure; HttpOnly", HTTPS, "created"),
        ("__Host-Http-a=1; Secure; Path=/", HTTPS, "host_http_prefix"),
        ("__Host-Http-a=1; Secure; HttpOnly", HTTPS, "host_http_prefix"),
        ("__Host-Http-a=1; Secure; HttpOnly; Path=/", HTTPS, "created"),
        ("=__Http-a", HTTPS, "nameless_prefix"),
        ("kept=; Path=/; Max-Age=0; Secure; Partitioned", HTTPS, "nothing_to_delete"),
        ("kept=2; Path=/", SCRIPT, "replaces_http_only"),
        ("kept=2; Path=/", HTTPS, "replaced"),
        ("kept=; Path=/; Max-Age=0", HTTPS, "deleted"),
        ("kept=; Max-Age=0", HTTPS, "nothing_to_delete"),
    ],
)
def test_each_decision_names_its_rule(header, access, rule):
    jar = Jar()
    jar.receive("kept=1; Secure; HttpOnly; Path=/", HTTPS, 0)
    assert jar.receive(header, access, 0).rule == rule


@pytest.mark.parametrize(
    ("attribute", "gone_at"),
    [("Max-Age=60", 70), ("Max-Age=" + "9" * 30, 10 + LONGEST_LIFE), ("Expires=1 Jan 2100 0:0:0", 10 + LONGEST_LIFE)],
)
def test_a_cookie_is_gone_at_its_expiry_and_after_400_days_at_most(attribute, gone_at):
    jar = Jar()
    jar.receive(f"a=1; {attribute}", HTTPS, 10)
    assert [jar.retrieve(HTTPS, second).header for second in (gone_at - 1, gone_at)] == ["a=1", ""]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Sunday, 06-Nov-94 08:49:37 GMT", datetime(1994, 11, 6, 8, 49, 37, tzinfo=UTC)),
        ("8:49:37 november 6th 69", datetime(2069, 11, 6, 8, 49, 37, tzinfo=UTC)),
        ("30 Feb 2030 00:00:00", None),
        ("1 Jan 1600 00:00:00", None),
        ("2030-01-01", None),
    ],
)
def test_dates(text, date):
    assert parse_date(text) == date


def test_a_new_value_moves_a_cookie_back_in_the_header_but_not_in_the_jar():
    jar = Jar()
    for header in ("a=1", "b=1", "a=2"):
        jar.receive(header, HTTPS, 0)
    assert (jar.retrieve(HTTPS, 0).header, [cookie.pair for cookie in jar.cookies(0)]) == ("b=1; a=2", ["a=2", "b=1"])


def test_only_a_cookie_with_no_same_site_goes_with_a_cross_site_post_and_only_for_two_minutes():
    jar, post = Jar(), Access(HTTPS.url, cross_site=True, top_level=True, method="POST")
    for second, header in ((10, "a=1"), (10, "lax=1; SameSite=Lax"), (100, "a=1")):
        jar.receive(header, HTTPS, second)
    assert [jar.retrieve(post, second).header for second in (129, 130)] == ["a=1", ""]
    assert jar.retrieve(Access(HTTPS.url, cross_site=True, method="POST"), 100).header == ""


@pytest.mark.parametrize(
    ("value", "is_token"),
    [
        (".eJwlzjkOwjAQAMC_uKbw.Z3k1Xw.c2ln", True),
        ("eyJhbGciOiJIUzI1NiJ9.e30.c2ln", True),
        ('"Bearer%20eyJhbGciOiJIUzI1NiJ9.e30.c2ln"', True),
        ("Fe26.2*1*abc", True),
        ("eJq7Zt0vX2mB9kLw4sYh6RcA", False),
    ],
)
def test_a_self_contained_value_is_recognised_compressed_or_not(value, is_token):
    assert ("self_contained" in weaknesses(Jar().receive(f"session={value}", HTTPS, 0).cookie)) == is_token


def test_a_scenario_reaches_the_jar_and_counts_from_its_epoch():
    offer = {"do": "set_cookie", "url": HTTPS.url, "header": "a=1; Secure; Expires=1 Mar 2020 00:01:00"}
    asks = [{"do": "request", "url": url, "at": at} for url, at in ((HTTP.url, 0), (HTTPS.url, 59), (HTTPS.url, 60))]
    scenario = Scenario(epoch="2020-03-01", steps=[offer, *asks])
    stored, *asked = (frame.facts for frame in run(scenario.policy, scenario.steps, scenario.epoch).frames)
    assert (stored["stored"], [each["cookie_header"] for each in asked]) == (True, ["", "a=1", ""])
    assert asked[0]["withheld"] == [{"cookie": "a=1", "rule": "secure"}]
