"""The rules for the number of axes, in words."""

from analytics.interpretation.axis_count import Advice, AxisCount
from dashboard.locales import Translator


def rule_name(advice: Advice, t: Translator) -> str:
    return t(f"rule.{advice.rule}", **advice.values)


def _with_sample(sentence: str, advice: Advice, t: Translator) -> str:
    sampled = advice.values.get("sampled")
    return f"{sentence} {t('rule.sampled', **advice.values)}" if sampled else sentence


def rule_help(advice: Advice, t: Translator) -> str:
    return _with_sample(t(f"rule.{advice.rule}.help", **advice.values), advice, t)


def reason(counted: AxisCount, t: Translator) -> str:
    """The recommendation and its reason."""
    advice = counted.recommended
    key = f"rule.{advice.rule}.{'reason' if counted.structured else 'nothing'}"
    return _with_sample(t(key, count=advice.count, **advice.values), advice, t)
