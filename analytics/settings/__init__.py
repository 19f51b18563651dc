"""One frozen value drives every step. Written as key=value pairs, it is the link."""

from analytics.settings.analysis import Analysis, KeptAxes
from analytics.settings.axis_rules import AxisRules
from analytics.settings.display import Data, Display
from analytics.settings.factorisation import Components, Factorisation
from analytics.settings.findings import Findings
from analytics.settings.modalities import ModalityMap, Recoding
from analytics.settings.preparation import Preparation
from analytics.settings.reading import Reading
from analytics.settings.sampling import SampleStudy, Sampling
from analytics.settings.selection import Selection
from analytics.settings.teaching import Teaching


# pydantic lists the last base's fields first, so a link reads from the bottom of these lists up.
class Fitting(Factorisation, Sampling, Recoding, Preparation, Analysis):
    """Everything that the axes depend on, once the file is read."""


class Settings(
    Display,
    ModalityMap,
    Teaching,
    Findings,
    Selection,
    SampleStudy,
    Components,
    AxisRules,
    KeptAxes,
    Fitting,
    Reading,
    Data,
):
    """Every key of a link."""


__all__ = ["Fitting", "Settings"]
