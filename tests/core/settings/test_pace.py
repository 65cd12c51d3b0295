from datetime import datetime, timedelta, timezone
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from copydesk import BadInput
from copydesk_core.base.validation import validate
from copydesk_core.settings.sites import Pace


def places(zone, after, **pace):
    found = islice(Pace(**pace).places(zone, datetime.fromisoformat(after)), 4)
    return [f"{each:%d %H:%M}" for each in found]


def test_places_follow_the_sites_clock_across_a_change_to_summer_time():
    found = places(ZoneInfo("Europe/London"), "2030-03-30T10:00Z", per_day=3)
    assert found == ["30 12:00", "30 15:00", "31 08:00", "31 11:00"]


def test_an_offset_and_hours_as_people_type_them():
    found = places(timezone(timedelta(hours=8)), "2030-01-01T20:00Z", per_day=2, hours="8：30 ~ 24")
    assert found == ["02 00:30", "02 08:15", "03 00:30", "03 08:15"]


@pytest.mark.parametrize("pace", [{"hours": "18:00-09:00"}, {"hours": "9am-6pm"}, {"timezone": "Asia/Peking"}])
def test_a_pace_that_cannot_be_kept_is_refused(pace):
    with pytest.raises(BadInput, match=next(iter(pace))):
        validate(Pace, {"per_day": 3} | pace)
