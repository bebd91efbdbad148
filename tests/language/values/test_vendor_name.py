from tests.verification.reviewing import html_page
from vendor_review.analysts.local.naming import vendor_name


def test_a_name_is_found_behind_the_prefix_of_its_domain():
    url = "https://getferncast.example/"
    page = html_page(url, "<title>Home</title><p>Fern lovers trust FernCast with their forecasts.</p>")
    assert vendor_name([page], url) == "FernCast"
