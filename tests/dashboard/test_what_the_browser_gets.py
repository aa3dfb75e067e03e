"""The modules and the data that are sent to the browser. Its own logic is tested in ../browser."""

from hearts_events.dashboard.widgets.components import SCRIPT_ROUTE, address_of, asset
from starlette.requests import Request

from hearts_events.services.keeping.store import audited
from hearts_events.services.table.score_pad import pad_data


def fetched(address):
    scope = {"type": "http", "method": "GET", "path": address}
    return SCRIPT_ROUTE.endpoint(Request(scope | SCRIPT_ROUTE.matches(scope)[1]))


def test_only_this_version_s_modules_are_served():
    answer = fetched(address_of("pad.js"))
    assert (answer.media_type, answer.body.decode()) == ("text/javascript", asset("pad.js"))
    for address in ("/browser/older/pad.js", address_of("pad.css"), address_of("..")):
        assert fetched(address).status_code == 404


def test_the_pad_is_told_what_a_row_with_the_jack_can_be(store):
    data = pad_data(audited(store, store.new(["Ann", "Bob", "Cy", "Di"], "standard,JD=-10")))
    assert (data["whole"], data["lowest"]) == (16, -10)
    assert (26, 26, 26, -10) in data["moons"][3]
