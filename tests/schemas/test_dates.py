from datetime import date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saved import DAY_FIRST, MONTH_FIRST, PLAIN_DAYS

from cueforge.schemas import dates
from cueforge.schemas.dates import Calendar
from cueforge.schemas.errors import InputError

DAYS = st.dates(date(1900, 1, 1), date(2099, 12, 31))


@given(
    st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1)).map(lambda one: one.replace(second=0, microsecond=0)),
    st.sampled_from(
        [
            "%Y/%m/%d (%a) %H:%M",
            "%I:%M %p on %d %B, %Y",
            "%Y-%m-%dT%H:%M:%SZ",
            "%A, %b %d, %Y at %I:%M%p",
            "%Y-%m-%d %X.0+02:00",
            "%Y年%m月%d日 %H:%M",
        ]
    ),
)
def test_a_moment_is_read_in_each_spelling(moment, form):
    assert Calendar().read(moment.strftime(form)) == (moment.date(), moment.time())


@pytest.mark.parametrize("form", PLAIN_DAYS)
@given(DAYS, st.sampled_from([str, str.upper, str.lower]))
def test_a_plain_date_needs_no_other(form, day, case):
    assert Calendar(pytest.fail).read(case(day.strftime(form))) == (day, None)


def test_a_date_needs_no_clock_and_no_padding():
    assert Calendar().read("Sept. 1st, 2024") == Calendar().read("1st of September 2024") == (date(2024, 9, 1), None)
    assert Calendar().read("12:05 am on 3 May, 2023") == (date(2023, 5, 3), time(0, 5))


@given(st.lists(DAYS, min_size=1, max_size=4), st.sampled_from(DAY_FIRST + MONTH_FIRST))
def test_a_file_is_read_rightly_if_a_date_settles_it_and_else_rejected(days, form):
    written = [day.strftime(form) for day in days]
    calendar, doubtful = Calendar(lambda: written), any(day.month != day.day <= 12 for day in days)
    if doubtful and all(day.day <= 12 for day in days):
        with pytest.raises(InputError, match="ambiguous day and month, and no other date"):
            list(map(calendar.read, written))
    else:
        assert [calendar.read(one).day for one in written] == days
        assert bool(calendar.note) == doubtful


def test_dates_that_contradict_each_other_settle_nothing():
    with pytest.raises(InputError, match="both '13/01/2024' and '01/14/2024'"):
        Calendar(lambda: ["13/01/2024", "01/14/2024"], dates.MONTH_FIRST).read("03/04/2024")


def test_a_format_settles_only_its_own_spelling_and_gives_way_to_the_file():
    assert Calendar(slashed=dates.MONTH_FIRST).read("03/04/2024").day == date(2024, 3, 4)
    assert Calendar(lambda: ["13/04/2024"], dates.MONTH_FIRST).read("03/04/2024").day == date(2024, 4, 3)
    with pytest.raises(InputError, match="ambiguous day and month"):
        Calendar(slashed=dates.MONTH_FIRST).read("03.04.2024")


@pytest.mark.parametrize(
    "written",
    ["2024-02-30", "2024-01-02 25:00", "13:00 pm on 8 May, 2023", "", 45000, "3/14/24", "May 2024", "2024111", None],
)
def test_what_is_no_whole_date_is_rejected(written):
    with pytest.raises(InputError, match=r"is not a date.*YYYY-MM-DD"):
        Calendar().read(written)
