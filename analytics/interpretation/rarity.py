"""Modalities so rare that each can make an axis of its own."""

from analytics.arrays import Integers
from analytics.messages import Notice
from analytics.problem import Problem
from analytics.summary import Summary

RARE_SHARE = 0.02


def rare_modalities(problem: Problem, summary: Summary, fitted: Integers) -> list[Notice]:
    rare = summary.named(fitted[summary.spread.mean[fitted] < RARE_SHARE])
    return [Notice("rare_modalities", modalities=rare, share=100 * RARE_SHARE)] if rare else []
