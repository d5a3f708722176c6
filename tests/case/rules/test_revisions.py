"""A figure that an option's own papers say has changed."""

import pytest

from tests.case.rules.reviews import edited


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("C", "The warranty has been extended from 24 months to 36 months."), "C"),
        (("C", "We have increased the warranty from 2 to 3 years."), "C"),
        (("C", "The warranty was 24 months and is now 36 months."), "C"),
        (("C", "质保期由24个月变更为36个月。"), "C"),
        (("C", "质保期已从原来的2年延长至3年。"), "C"),
        (("A", "The warranty has been reduced from 3 years to 2 years."), "B -A -C"),
        (("A", "Delivery is changed from 40 to 50 days."), "B -A -C"),
        (("A", "质保期由3年调整为2年。"), "B -A -C"),
        (("C", "The warranty will be extended from 24 months to 36 months."), "defer"),
        (("C", "质保期拟由24个月延长至36个月。"), "defer"),
        (("C", "自2027年1月1日起，质保期由24个月变更为36个月。"), "defer"),
        (("C", "The warranty can be extended from 24 months to 36 months."), "A -C"),
        (("C", "The lease of our depot has been extended from 24 months to 36 months."), "A -C"),
    ],
)
def test_only_a_change_that_has_been_made_replaces_the_figure(edit, expected):
    assert edited(edit).outcome == expected
