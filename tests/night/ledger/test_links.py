import pytest

from tableside.night.events import HandlesGiven
from tableside.night.ledger.links import handle, links
from tableside.poker.errors import Malformed
from tests.night.evening import Evening


@pytest.mark.parametrize(
    ("service", "typed"),
    [
        ("PayPal", "paypal.me/samk/25"),
        ("PayPal", "https://PayPal.Me/samk/25.50EUR?country.x=DE"),
        ("PayPal", "https://www.paypal.com/paypalme/samk/"),
        ("Venmo", " @samk "),
        ("Venmo", "https://account.venmo.com/u/samk"),
        ("Venmo", "venmo.com/samk?txn=pay"),
    ],
)
def test_a_name_is_taken_from_its_link(service, typed):
    assert handle(typed, service) == "samk"


@pytest.mark.parametrize(
    ("service", "typed"),
    [
        ("Venmo", "https://venmo.com/code?user_id=1234567890&created=1"),
        ("Venmo", "https://venmo.com/u/"),
        ("Venmo", "paypal.me/samk"),
        ("PayPal", "https://www.paypal.com/qrcodes/p2pqrc/ABC"),
        ("PayPal", "sam@example.com"),
    ],
)
def test_a_link_with_no_name_is_refused(service, typed):
    with pytest.raises(Malformed, match=f"no {service} name"):
        handle(typed, service)


@pytest.mark.parametrize(("sign", "end"), [("$", "/5.00USD"), ("CHF", "/5.00CHF"), ("zł", "/5.00PLN"), ("kr", "")])
def test_an_amount_goes_into_a_link_only_with_its_currency(sign, end):
    night = Evening(currency=sign).do(HandlesGiven("Ann", "a", "ann"))
    found = links(night, night.people["Ann"].id, 500)
    assert (found["paypal"], "venmo" in found) == (f"https://paypal.me/ann{end}", sign == "$")


def test_a_sign_of_letters_is_spaced():
    assert Evening(currency="kr").night.money(-2000) == "−kr\u00a020.00"
