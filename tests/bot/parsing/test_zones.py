import pytest

from dreadpost.parsing import zones
from dreadpost.parsing.zone_names import EVERYDAY
from dreadpost_rules.model import Ambiguous


@pytest.mark.parametrize(
    ("zone", "names"),
    {
        "America/Los_Angeles": "Seattle|Pacific Standard Time|Seattle, WA, USA|California|PST|(GMT-08:00) Pacific",
        "America/New_York": "Boston|NYC|Eastern|Eastern Time (US & Canada)|Portland, Maine|Washington, D.C.",
        "America/Chicago": "I'm in Chicago|Austin TX|St. Louis|saint louis",
        "America/Toronto": "London, Ontario|Toronto, ON",
        "Asia/Kolkata": "Mumbai|India",
        "Asia/Shanghai": "Beijing|China",
        "Europe/Berlin": "Munich|München|Germany",
        "Europe/London": "UK|London|Scotland",
        "Europe/Warsaw": "Lodz|Łódź",
        "UTC": "utc|GMT|UTC+0",
    }.items(),
)
def test_cities_countries_and_everyday_names_have_their_zones(zone, names):
    assert {zones.zone(name) for name in names.split("|")} == {zone}


@pytest.mark.parametrize(
    ("name", "some"),
    [
        ("Georgia", {"America/New_York", "Asia/Tbilisi"}),
        ("IST", {"Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"}),
        ("Paris, Texas", {"America/Chicago"}),
        ("CA", {"America/Los_Angeles"}),
        ("a village outside Leeds", {"Europe/London"}),
        ("USA", {"America/New_York", "America/Denver", "Pacific/Honolulu"}),
        ("GMT+1", {"Europe/Berlin", "Europe/London", "Africa/Lagos"}),
    ],
)
def test_a_name_with_several_zones_offers_them(name, some):
    with pytest.raises(Ambiguous) as refusal:
        zones.zone(name)
    assert some <= set(map(zones.zone, refusal.value.readings.values()))


def test_every_everyday_name_is_suggested_with_a_real_zone():
    assert all(zones.offsets(next(zones.suggestions(name))[1]) for name in EVERYDAY)


async def test_autocomplete_offers_what_was_named_and_then_the_largest_places_that_begin_so(server):
    ann = server.person("Ann")
    assert await ann.suggestions("notify", "zone", "India") == {"India (Asia/Kolkata)": "Asia/Kolkata"}
    assert await ann.suggestions("notify", "zone", "UK") == {"UK (Europe/London)": "Europe/London"}
    assert next(iter(await ann.suggestions("notify", "zone", "sea"))) == "Seattle (America/Los_Angeles)"
    assert "Europe/Berlin" in await ann.suggestions("notify", "zone", "europe/b")
    assert len(await ann.suggestions("notify", "zone")) == 25
