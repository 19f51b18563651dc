"""The rules for the number of axes, in words."""

from analytics.interpretation.axis_count import Advice, AxisCount
from dashboard.locales import Translator


def rule_name(advice: Advice, t: Translator) -> str:
    return t(f"rule.{advice.rule}", **advice.values)


def _with_caveats(sentence: str, advice: Advice, t: Translator) -> str:
    caveats = [name for name in ("sampled", "at_least") if advice.values.get(name)]
    return " ".join([sentence, *(t(f"rule.{name}", **advice.values) for name in caveats)])


def rule_help(advice: Advice, t: Translator) -> str:
    return _with_caveats(t(f"rule.{advice.rule}.help", **advice.values), advice, t)


def reason(counted: AxisCount, t: Translator) -> str:
    """The recommendation and its reason."""
    advice = counted.recommended
    key = f"rule.{advice.rule}.{'reason' if counted.structured else 'nothing'}"
    return _with_caveats(t(key, count=advice.count, **advice.values), advice, t)
