"""How a file is read."""

from typing import Literal

from pydantic import Field

from analytics.settings.base import Group

Encoding = Literal[
    "utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "iso8859-15", "mac-roman", "cp850",
    "cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "cp932", "cp949", "gb18030", "big5",
]  # fmt: skip
Separator = Literal["comma", "semicolon", "tab", "space", "pipe"]
DecimalMark = Literal["point", "comma"]
# The header is looked for among this many lines.
HEAD_LINES = 300


class Reading(Group):
    """How a file is read. What is not given is detected."""

    sheet: str | None = Field(None, description="A workbook's sheet; by default its first table.")
    encoding: Encoding | None = Field(None, description="A text file's encoding.")
    separator: Separator | None = Field(
        None, description="`comma`, `semicolon`, `tab`, `space` (aligned text) or `pipe`."
    )
    decimal: DecimalMark | None = Field(None, description="The decimal mark: `point` or `comma`.")
    header: int | None = Field(
        None, ge=0, le=HEAD_LINES, description="The line of the column names; 0 for none."
    )
    header_rows: int | None = Field(
        None, ge=1, le=10, description="Rows that the header takes, units included."
    )
    footer: Literal["drop", "keep"] = Field(
        "drop",
        description="Whether totals, and notes below the table, are dropped, or kept as rows.",
    )
    ragged: Literal["refuse", "pad", "skip"] = Field(
        "refuse",
        description="Rows with the wrong number of fields: `refuse` the file, `pad` short rows "
        "with blanks, or `skip` them all.",
    )
    na: tuple[str, ...] = Field(
        (), max_length=100, description="More markers of a missing value, in every column."
    )
    spellings: Literal["merge", "keep"] = Field(
        "merge", description="Whether modalities that differ only by case or spaces are one."
    )
    transpose: bool = Field(False, description="The file has one variable a row.")
