"""What a column means, judged on all its values and on its name."""

import re
from collections.abc import Collection
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.arrays import Floats, Integers
from analytics.limits import LIMITS
from analytics.messages import Notice, Remedy
from analytics.table import arrow, dates
from analytics.table.columns import Column, Nominal, Quantity, Text
from analytics.table.levels import INVISIBLE, folded, nominal
from analytics.table.numbers import SPREADSHEET_ERROR, is_marker

# Why a column of numbers measures nothing.
type Reason = Literal["row_numbers", "codes", "dates"]
type Judged = tuple[Column, list[Notice]]

CODE_WORDS = frozenset({
    "id", "ids", "uid", "identifier", "identifiant", "ident", "code", "codgeo", "zip", "zipcode",
    "postcode", "fips", "geoid", "siren", "siret", "matricule", "isbn", "ean", "sku", "rowid",
    "rownames", "userid", "insee", "plz", "postleitzahl", "ags", "idno", "seqn", "seqno", "mrn",
    "numero", "nummer", "kennziffer", "codigo",
})  # fmt: skip
# These names also serve for counts and scores, so the values must not repeat.
SERIAL_NAMES = frozenset({
    "", "n", "no", "nr", "num", "numero", "number", "index", "idx", "row", "row names", "ligne",
    "obs", "observation", "case", "key", "ref", "reference", "unnamed 0", "subject", "sujet",
    "individu", "ind", "participant", "patient", "respondent", "repondant", "sample",
    "echantillon", "phone", "telephone", "tel", "dep", "dept",
})  # fmt: skip
CODE_ENDINGS = ("code", "nummer")
# What tables list. The words around it make a key, where "lipid" and "cell number" do not.
_LISTED = (
    "subj|subject|sujet|patient|pat|participant|respondent|person|pers|child|student|etudiant|pupil"
    "|school|class|cust|customer|client|kunden|user|employee|emp|case|study|fam|family|hh|household"
    "|firm|town|dist|store|item|prod|product|order|invoice|account|record|doc|dossier|serial|sample"
    "|site|plot"
)
KEY = re.compile(rf"(?:{_LISTED})(?:id|no|nr|cod)|id(?:{_LISTED})|subj|subject|sujet|participant")
# These may also be counts, so the values must look like serial numbers.
NUMBERING = re.compile(rf"(?:{_LISTED})(?:num|number)|(?:no|nr|num)(?:{_LISTED})|.+nr|pid")
PLACE_NAMES = frozenset({
    "departement", "commune", "region", "reg", "epci", "canton", "arrondissement", "county",
    "district", "province", "municipality", "country", "pays", "bundesland", "kreis", "gemeinde",
})  # fmt: skip
YEAR_WORDS = frozenset({"year", "yr", "annee", "jahr", "ano", "anno", "jaar", "millesime"})
# Under these names, 2024 is a year, 202401 a month and 1700000000 an instant.
PERIOD_NAMES = YEAR_WORDS | {
    "years", "annees", "an", "time period", "date", "time", "period", "periode", "zeit", "month",
    "mois", "monat", "survey year", "census year", "fiscal year", "reference year",
    "annee de reference", "berichtsjahr",
}  # fmt: skip
DATE_WORDS = frozenset({"date", "datetime", "timestamp", "horodateur", "horodatage"})
# "lines of code" and "days to date" count something.
LINKING_WORDS = frozenset({"of", "de", "to", "per", "par", "since", "depuis", "nb", "count"})
DOUBTFUL_LEVELS = frozenset({"na", "n/a", "nan", "<na>", "null", "\\n", "?", ".", ".."})
# A shorter run 1, 2, 3, … is as likely a small exercise's variable.
ROW_NUMBER_RUN = 12
GLANCE = 64


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def _named(words: list[str], vocabulary: Collection[str]) -> bool:
    return bool(words) and (
        words[0] in vocabulary or (words[-1] in vocabulary and LINKING_WORDS.isdisjoint(words))
    )


def are_whole(values: Floats) -> bool:
    """Blanks aside."""
    if len(values) and float(values[0]) % 1 > 0:  # settles most columns of a wide table at once
        return False
    return not any((part > np.floor(part)).any() for part in (values[:GLANCE], values))


def reason_against(name: str, values: Floats, outermost: bool) -> Reason | None:
    """`name` is empty if the file gave none. `outermost`: the first or last of several columns."""
    words = name_words(name)
    dated = _named(words, DATE_WORDS) or words in (["when"], ["day"], ["jour"])
    if not dated and not are_whole(values[:GLANCE]):
        return None
    phrase = " ".join(words)
    serial = phrase in SERIAL_NAMES or name.lower().startswith(("n°", "nº"))
    glued = "".join(words)
    compound = len(words) == 1 and glued.endswith(CODE_ENDINGS)
    coded = _named(words, CODE_WORDS) or phrase in PLACE_NAMES or compound
    keyed = bool(KEY.fullmatch(glued))
    numbered = bool(NUMBERING.fullmatch(glued))
    steps = np.diff(values[:ROW_NUMBER_RUN])
    counting = len(steps) > 0 and 2 * int(np.count_nonzero(steps == 1)) > len(steps)
    named = dated or serial or coded or keyed or numbered or phrase in PERIOD_NAMES
    glance = values[:GLANCE]
    distinct = outermost and len(np.unique(glance)) == len(glance)
    if not (named or counting or distinct or (glance >= 1e7).any()):
        return None
    known = values[~np.isnan(values)]
    # Spreadsheets count days from 1900, and computers seconds from 1970.
    if not len(known) or (dated and known.min() >= 10_000):
        return "dates" if len(known) else None
    if not are_whole(known) or known.min() < 0:
        return None
    compact = len(known) > 3 and all(map(dates.are_compact_dates, (known[:GLANCE], known)))
    if compact or (phrase in PERIOD_NAMES and _are_periods(known)):
        return "dates"
    long_enough = len(values) >= ROW_NUMBER_RUN
    in_sequence = counting and bool((np.diff(values) == 1).all())
    if (in_sequence and serial and name) or (
        long_enough and _number_rows(values, words, outermost or serial, counting)
    ):
        return "dates" if dates.are_years(known) else "row_numbers"
    if coded or (keyed and known.min() > 0 and long_enough):
        return "codes"
    digits = len(f"{known.min():.0f}")
    same_length = long_enough and digits == len(f"{known.max():.0f}")
    suspect = (
        (serial and phrase not in ("", "n"))
        or (same_length and ((outermost and digits >= 9) or (numbered and digits >= 4)))
        or (numbered and long_enough and bool((np.diff(known) > 0).all()))
    )
    return "codes" if suspect and len(np.unique(known)) == len(known) else None


def _are_periods(known: Floats) -> bool:
    """Years, YYYYMM, or the seconds or milliseconds from 1970 to a day in 2001 or later."""
    low, high = known.min(), known.max()
    instants = any(unit <= low <= high < 2.2 * unit for unit in (1e9, 1e12))
    return instants or dates.are_years(known) or dates.are_compact_dates(100 * known + 1)


def _number_rows(values: Floats, words: list[str], placed: bool, counting: bool) -> bool:
    """Whether whole numbers count the rows, even once these are filtered, stacked or sorted.

    `placed`: where row numbers usually are, or named as they are.
    """
    if counting:
        steps = np.diff(values)
        ones = np.count_nonzero(steps == 1) / len(steps)
        if ones == 1:
            return placed or (values[0] <= 1 and len(values) >= 2 * ROW_NUMBER_RUN)
        # pandas starts again from 0 in each of the tables that it stacks.
        stacked = not words and bool(((steps == 1) | (values[1:] == 0)).all())
        if placed and ones >= 0.8 and (stacked or (steps > 0).all()):
            return True
    # A rank also takes each value once, but it measures something.
    ranks = any(word.startswith(("rank", "rang", "class", "pos", "place")) for word in words)
    if not placed or ranks or len(values) < 2 * ROW_NUMBER_RUN:
        return False
    return bool(np.ptp(values) == len(values) - 1) and len(np.unique(values)) == len(values)


def as_labels(values: Floats) -> pa.Array:
    """Numbers as text, with whole ones written in full."""
    known = ~np.isnan(values)
    exact = are_whole(values) and not (np.abs(values) >= 2**63).any()
    numbers = np.where(known, values, 0).astype(np.int64) if exact else values
    return arrow.from_numpy(numbers, known).cast(pa.string())


def of_numbers(name: str, values: Floats, reason: Reason | None) -> Column:
    if np.isnan(values[:GLANCE]).all() and np.isnan(values).all():
        return empty(name, len(values))
    if reason is None:
        return Quantity(name, values)
    if reason == "codes" and not is_identifier(np.unique(values).size, len(values), True):
        return Nominal.of(name, *_coded_labels(values))
    kind: Literal["date", "identifier"] = "date" if reason == "dates" else "identifier"
    return Text(name, pa.chunked_array([as_labels(values)]), kind)


def _coded_labels(values: Floats) -> tuple[Integers, list[str]]:
    found = np.unique(values[~np.isnan(values)])
    return np.searchsorted(found, values), as_labels(found).to_pylist()


def is_identifier(distinct: int, filled: int, names_rows: bool = False) -> bool:
    """Whether values repeat too little to be modalities. `names_rows` is a hint from the file."""
    if distinct == filled:
        return filled > 3 or names_rows
    return distinct > min(LIMITS.modalities, max(50, filled / 2), max(5, 0.9 * filled))


def cleaned(cells: pa.Array, markers: Collection[str] = ()) -> pa.Array:
    """Trimmed, with null for blanks, spreadsheet errors and the user's `markers`."""
    cells = pc.utf8_trim(pc.utf8_trim_whitespace(cells), INVISIBLE)
    if arrow.to_bytes(cells)[1].max(initial=0) > 127:
        cells = pc.replace_substring(pc.utf8_normalize(cells, "NFC"), "\u00a0", " ")
    blank = arrow.to_mask(pc.is_in(cells, arrow.strings(["", *markers])))
    if ord("#") in arrow.to_bytes(cells)[1]:
        blank = blank | arrow.to_mask(
            pc.match_substring_regex(cells, f"^(?:{SPREADSHEET_ERROR.pattern})$")
        )
    return arrow.blanked(cells, blank)


def are_dates(texts: list[str]) -> bool:
    telling = [text for text in texts if not is_marker(text)]
    if not any(map(dates.DATE.fullmatch, telling[:10])):
        return False
    return sum(bool(dates.DATE.fullmatch(text)) for text in telling) >= 0.8 * len(telling)


def free_text(name: str, cells: pa.ChunkedArray) -> Text:
    """For cleaned cells that have too many values to be modalities."""
    spread = np.linspace(0, len(cells) - 1, min(len(cells), 300)).astype(np.int64)
    glance = cells.take(arrow.from_numpy(spread)).drop_null().to_pylist()
    return Text(name, cells, "date" if are_dates(glance) else "identifier")


def empty(name: str, rows: int) -> Text:
    return Text(name, pa.chunked_array([pa.nulls(rows, pa.string())]), "empty")


def judge_text(
    name: str,
    codes: Integers,
    spellings: pa.Array,
    markers: Collection[str] = (),
    merge: bool = True,
    names_rows: bool = False,
) -> Judged:
    """`codes` index `spellings`, the distinct cells as the file has them."""
    clean = cleaned(spellings, markers)
    known = arrow.to_mask(clean.is_valid())
    filled = int(np.count_nonzero(known[codes]))
    distinct = clean.unique().drop_null()
    glance = distinct[:300].to_pylist()
    if not glance or (len(glance) == 1 and is_marker(glance[0])):
        return empty(name, len(codes)), []
    dated = are_dates(glance)
    if dated or is_identifier(len(distinct), filled, names_rows):
        cells = pa.chunked_array([clean.take(arrow.from_numpy(codes))])
        return Text(name, cells, "date" if dated else "identifier"), []
    texts = [
        text if kept else None for text, kept in zip(spellings.to_pylist(), known, strict=True)
    ]
    column, notices = nominal(name, codes, texts, merge)
    if doubtful := [level for level in column.levels if level.lower() in DOUBTFUL_LEVELS]:
        remedy = Remedy("mark_missing", {"na": [*markers, *doubtful]})
        notices.append(
            Notice("marker_kept", setting="na", remedies=[remedy], column=name, value=doubtful[0])
        )
    return column, notices


def reason_notices(reasons: dict[str, Reason]) -> list[Notice]:
    """Says which columns of numbers were not taken as quantities, and why."""
    return [
        Notice(f"read_as_{reason}", setting="kind", columns=names)
        for reason in ("row_numbers", "codes", "dates")
        if (names := [name for name, given in reasons.items() if given == reason])
    ]
