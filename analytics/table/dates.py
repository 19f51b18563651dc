"""Recognising dates. They are shown as typed and never computed with, so 01/02 stays 01/02."""

import re

import numpy as np

from analytics.arrays import Floats

_MONTH = (
    r"(?:jan(?:v|uary|vier)?|feb(?:ruary)?|f[ée]v(?:r|rier)?|mar(?:s|ch)?|apr(?:il)?|avr(?:il)?"
    r"|ma[iy]|june?|juin|july?|juil(?:l|let)?|aug(?:ust)?|ao[uû]t?|sep(?:t|tember|tembre)?"
    r"|oct(?:ober|obre)?|nov(?:ember|embre)?|d[ée]c(?:ember|embre)?)\.?"
)
_DAY, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:1[6-9]|2[01])\d\d"
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt)?(?:[-+]\d\d?(?::?\d\d)?)?"
_DAYS = (
    rf"{_YEAR}([-/.]){_DAY}\1{_DAY}",
    rf"{_DAY}([-/.]){_DAY}\2(?:{_YEAR}|\d\d)",
    rf"(?:[^\W\d]+,? )?{_DAY}(?:er|st|nd|rd|th)?[- /]?{_MONTH}[- /,]*(?:{_YEAR}|\d\d)",
    rf"(?:[^\W\d]+,? )?{_MONTH} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
)
_PERIODS = (
    rf"{_YEAR}[-/m](?:0\d|1[0-2])",
    rf"(?:0\d|1[0-2])/{_YEAR}",
    rf"{_MONTH}[- ](?:{_YEAR}|\d\d)",
    rf"{_YEAR}[- ]?[qt][1-4]|[qt][1-4][- ]{_YEAR}",
)
DATE = re.compile(
    rf"(?:{'|'.join(_DAYS)})(?:[t ,]+{_TIME})?|{'|'.join(_PERIODS)}|{_TIME}", re.IGNORECASE
)


def are_years(values: Floats) -> bool:
    return bool(((values >= 1700) & (values <= 2200) & (values == np.floor(values))).all())


def are_compact_dates(values: Floats) -> bool:
    """Whether whole numbers all read as YYYYMMDD."""
    year, month, day = values // 10_000, values // 100 % 100, values % 100
    return are_years(year) and bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())
