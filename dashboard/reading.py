"""The reading of a result, in words. The Reading tab and the report both lay it out."""

from collections.abc import Sequence

from analytics.findings import selecting
from analytics.findings.reading import read
from analytics.findings.statements import (
    AxesThatMatter,
    BeyondCount,
    DominantRows,
    Opposition,
    Point,
    Side,
    TooClose,
)
from analytics.interpretation.contingency import count_columns
from analytics.methods import METHODS
from analytics.result import Result
from dashboard.axis_advice import reason
from dashboard.locales import Translator
from dashboard.sentences import Part, sentence
from dashboard.wording import axis_name, level_name


def paragraphs(result: Result, shown: Sequence[int], t: Translator) -> list[list[Part]]:
    """`shown` are the axes on screen, from 0. An action is a button's text: omit it on paper."""
    written: list[list[Part]] = []
    for finding in read(result, shown):
        match finding:
            case AxesThatMatter():
                written.append(_count(finding, t))
            case Opposition(role="active"):
                active = finding
                written.append(_active(result, active, t))
            case Opposition():
                written[-1] += [Part(" "), *_beside(result, finding, active, t)]
            case BeyondCount():
                written[-1] += [Part(" "), Part(t("read.beyond"))]
            case DominantRows():
                written.append(_dominant(result, finding, t))
            case TooClose(first, last):
                key = "read.close_pair" if last == first + 1 else "read.close_run"
                written.append(sentence(t, key, first=first + 1, last=last + 1))
    return written


def name_part(point: Point, t: Translator) -> Part:
    if point.kind == "row":
        return Part(point.label, "name", selecting(row=point.rows, light=None))
    changes = (
        selecting(pick=point.rows, light=point.label) if point.rows else {"light": point.label}
    )
    return Part(level_name(point.label, t), "name", changes)


def names(side: Side, t: Translator) -> list[Part]:
    others = [Part(t("text.others", count=side.others))] if side.others else []
    return [*(name_part(point, t) for point in side.named), *others]


def _count(matter: AxesThatMatter, t: Translator) -> list[Part]:
    parts = [Part(reason(matter.counted, t))]
    if matter.silent:
        parts.append(Part(f" {t('read.nothing')}"))
    return parts


def _active(result: Result, found: Opposition, t: Translator) -> list[Part]:
    side = found.high or found.low
    if found.high and found.low:
        form = "opposes"
    elif not METHODS[result.method].nested:
        form = "made_of"
    elif count_columns(result) or any(point.kind != "variable" for point in side.named):
        form = "sets_apart"
    else:
        form = "grows" if found.high else "falls"
    return sentence(
        t,
        f"read.{form}",
        axis=Part(axis_name(result, found.axis, t), "strong"),
        share=result.percent[found.axis],
        names=names(side, t),
        against=names(found.low, t),
    )


def _beside(result: Result, found: Opposition, active: Opposition, t: Translator) -> list[Part]:
    """Each end is told by the first name of the axis, which holds whichever way it points. Sharing
    an end with it is no association: another name may be what draws a row there."""
    near, far = (found.high, found.low) if active.high else (found.low, found.high)
    ends = "both" if near and far else "near" if near else "far"
    if not METHODS[result.method].nested:  # a component has no opposite end
        if not near:
            return []
        ends = "most"
    return sentence(
        t,
        f"read.beside.{ends}",
        among=Part(t(f"read.among.{found.role}", column=result.problem.roles.class_)),
        near=names(near, t),
        far=names(far, t),
        anchor=Part(level_name((active.high or active.low).named[0].label, t)),
    )


def _dominant(result: Result, found: DominantRows, t: Translator) -> list[Part]:
    axis, nested = axis_name(result, found.axis, t), METHODS[result.method].nested
    words = sentence(
        t,
        "read.dominant" if nested else "read.dominant_component",
        count=found.count,
        names=names(found.rows, t),
        share=found.share,
        axis=Part(axis.lower() if nested else axis),
    )
    changes = {"sup_row": [*result.problem.settings.sup_row, *found.references]}
    return [*words, Part(" "), Part(t("read.set_aside", count=found.count), "action", changes)]
