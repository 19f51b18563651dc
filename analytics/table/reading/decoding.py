"""A text file as UTF-8 bytes whose lines end with a line feed."""

import codecs
import mmap
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from analytics.limits import MB
from analytics.messages import InputError, Remedy

SAMPLE = 2**16
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
MARKUP = re.compile(
    r'\s*(?:(?P<HTML><(?:!doctype|html|table)\b)|(?P<XML><\?xml)|[\[{]\s*[{"])', re.I
)


@dataclass(frozen=True)
class Decoded:
    data: mmap.mmap
    encoding: str
    # The text lies between these offsets, without byte-order mark or closing blank lines.
    start: int
    end: int
    lines: int
    ends_in_newline: bool


def decode(path: Path, encoding: str | None, scratch: Path) -> Decoded:
    data = _mapped(path)
    encoding = encoding or _detected(_telling_sample(data))
    _refuse_other_content(data[:4096].decode(encoding, "ignore"))
    feeds, lone_returns = _line_ends(data) if encoding == "utf-8" else (0, 0)
    if encoding != "utf-8" or lone_returns:
        data = _mapped(_rewritten(path, encoding, scratch / "text"))
        feeds, _ = _line_ends(data)
    start = len(codecs.BOM_UTF8) if data[:3] == codecs.BOM_UTF8 else 0
    closing = data[max(start, len(data) - MB) :]
    # Tabs and semicolons may still be fields of the last line: only whole blank lines go.
    last_line_end = closing.find(b"\n", len(closing.rstrip(b" \t\r\n\x00\x1a,;")))
    dropped = closing[last_line_end + 1 :] if last_line_end >= 0 else b""
    lines = feeds - dropped.count(b"\n") + (last_line_end < 0)
    return Decoded(data, encoding, start, len(data) - len(dropped), lines, last_line_end >= 0)


def wrong_encoding(encoding: str) -> InputError:
    other = "utf-8" if encoding == "cp1252" else "cp1252"
    remedy = Remedy(f"read_as_{other.replace('-', '')}", {"encoding": other})
    return InputError("wrong_encoding", remedies=[remedy], encoding=encoding)


def _mapped(path: Path) -> mmap.mmap:
    if not path.stat().st_size:
        raise InputError("empty_file")
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _telling_sample(data: mmap.mmap) -> bytes:
    """Whole lines around the first byte that is not ASCII, however late it comes."""
    offsets = range(0, len(data), SAMPLE)
    found = next((i for i in offsets if not data[i : i + SAMPLE].isascii()), 0)
    sample = data[found : found + 2 * SAMPLE]
    if found + len(sample) == len(data):
        return sample
    # Cut after an ASCII byte, at an even length: that splits no character in UTF-8 or UTF-16.
    cuts = range(len(sample), SAMPLE, -2)
    return sample[: next((cut for cut in cuts if sample[cut - 1] < 128), len(sample))]


def _detected(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    # The library scores how much a text looks like prose, and a table of signs and figures does
    # not. Given one character to score and no threshold, it goes by which encoding decodes.
    best = from_bytes(
        sample,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if best is None:
        raise InputError("binary_file")
    return codecs.lookup(best.encoding).name


def _refuse_other_content(beginning: str) -> None:
    if beginning.startswith("%PDF") or len(CONTROL.findall(beginning)) > 2 + len(beginning) / 25:
        raise InputError("binary_file")
    if markup := MARKUP.match(beginning.lstrip("\ufeff")):
        raise InputError("other_format", format=markup.lastgroup or "JSON")


def _line_ends(data: mmap.mmap) -> tuple[int, int]:
    """How many line feeds, and how many carriage returns that none follows."""
    everything = np.frombuffer(data, np.uint8)
    feeds = lone_returns = 0
    for start in range(0, len(data), MB):
        feeds += int(np.count_nonzero(everything[start : start + MB] == 10))
        if data.find(b"\r", start, start + MB) >= 0:
            part = everything[start : start + MB + 1]
            lone_returns += int(np.count_nonzero((part[:-1] == 13) & (part[1:] != 10)))
    return feeds, lone_returns


def _rewritten(path: Path, encoding: str, target: Path) -> Path:
    try:
        with (
            path.open(encoding=encoding) as source,
            target.open("w", encoding="utf-8", newline="") as copy,
        ):
            shutil.copyfileobj(source, copy, MB)
    except UnicodeError:
        raise wrong_encoding(encoding) from None
    return target
