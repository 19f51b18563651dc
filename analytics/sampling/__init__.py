"""Sampling designs. `draw` gives the sample that the settings ask for, and says what it is."""

from collections.abc import Iterator
from dataclasses import replace

from analytics.messages import InputError, Notice, Remedy
from analytics.rows import Rows
from analytics.sampling.design import Design, Sample, plan
from analytics.sampling.groups import continuous
from analytics.settings.sampling import Sampling
from analytics.table.recoding import Recoded

__all__ = ["Design", "Sample", "described", "draw", "plan"]


def draw(population: Rows, options: Sampling) -> Sample:
    return described(plan(population, options).draw(options.seed))


def described(sample: Sample) -> Sample:
    """The sample with its notices, unless it is too small to analyse."""
    again = Remedy("draw_again", {"seed": sample.design.options.next_seed})
    if (count := sample.rows.count) < 2:
        usual = Remedy("default_size", {"n": None, "rate": None, "stratum_rate": None})
        raise InputError("sample_too_small", count=count, remedies=[again, usual])
    return replace(sample, notices=(_on_show(sample, again), *_cautions(sample, again)))


def _on_show(sample: Sample, again: Remedy) -> Notice:
    """Also says whether tests, which take rows as independent and equal, are approximate."""
    design = sample.design
    groups = design.clusters or design.strata
    kind = "replaced" if design.replace else design.options.sample or "simple"
    return Notice(
        "sample_weighted" if sample.rows.weights is not None else f"sample_{kind}",
        remedies=[again, Remedy("all_rows", {"sample": None})],
        count=sample.rows.count,
        total=design.population.count,
        columns=groups.names,
        groups=len(groups),
        units=design.sizes.sum(),
    )


def _cautions(sample: Sample, again: Remedy) -> Iterator[Notice]:
    design = sample.design
    strata, table = design.strata, design.population.table
    binned = [c.name for c in strata.columns if isinstance(c, Recoded) and c.recoder.bins]
    if cut := [name for name in binned if continuous(table[name])]:
        yield Notice("strata_cut", columns=cut)
    if design.independent and (empty := int((sample.tally(strata) == 0).sum())):
        exact = Remedy("exact_sizes", {"one_pass": None})
        yield Notice("strata_missed", count=empty, remedies=[exact, again])
    if not design.options.design_weights and not design.self_weighting:
        yield Notice("weights_ignored", remedies=[Remedy("use_weights", {"design_weights": None})])
