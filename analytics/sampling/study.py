"""A link's sample, with the analysis of the whole table to judge it by."""

from dataclasses import dataclass
from functools import cached_property

from analytics.cache import cached
from analytics.pipeline import result_of, with_presets
from analytics.problem import drawn, population, prepared_table
from analytics.result import Result
from analytics.rows import Excerpt, Rows
from analytics.sampling.design import Sample
from analytics.sampling.estimates import Target, target_named, targets_of
from analytics.sampling.fidelity import Match, Reference, reference_of
from analytics.settings import Settings
from analytics.settings.preparation import Preparation
from analytics.settings.sampling import Sampling
from analytics.table import Table

_at_hand = cached(Excerpt.at_hand)


@cached
def _compared(reference: Reference, sample: Sample) -> tuple[Result, Match]:
    sampled = reference.refit(sample)
    return sampled, reference.match(sampled)


@dataclass(frozen=True, eq=False)
class Study:
    """Nothing is worked out until asked, so a sample can be had even where the method fails."""

    source: Table
    settings: Settings

    @classmethod
    def of(cls, source: Table, settings: Settings) -> Study:
        """A link with no design is given a simple sample."""
        settings = with_presets(source, settings).changed({"sample": settings.sample or "simple"})
        return cls(_at_hand(source) if isinstance(source, Excerpt) else source, settings)

    @cached_property
    def population(self) -> Rows:
        table = prepared_table(self.source, self.settings)
        return population(table, self.settings.part(Preparation), self.source)

    @cached_property
    def sample(self) -> Sample:
        return drawn(self.population, self.settings.part(Sampling))

    @cached_property
    def targets(self) -> list[Target]:
        return targets_of(self.population.table, self.settings.var)

    @property
    def target(self) -> Target:
        return target_named(self.targets, self.settings.estimate)

    @cached_property
    def reference(self) -> Reference:
        # Without the design's keys, every design shares one analysis of the whole table.
        unsampled = self.settings.changed(dict.fromkeys(Sampling.model_fields))
        return reference_of(result_of(self.source, unsampled))

    @property
    def axes(self) -> tuple[int, ...]:
        """Those of the plane shown, from 0."""
        return self.settings.shown(self.reference.full.k)[:2]

    @property
    def compared(self) -> tuple[Result, Match]:
        """The sample's analysis, and how its axes answer the whole table's."""
        return _compared(self.reference, self.sample)
