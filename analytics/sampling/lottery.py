"""Random picks. Each unit holds a ticket, and the lowest tickets win.

A larger sample with the same seed therefore contains the smaller one. Tickets are PCG64's raw
output, which NumPy keeps the same on every machine and version, unlike its `choice` or `shuffle`.
"""

import numpy as np

from analytics.arrays import Floats, Integers

TICKETS = 2**32
# The last winning ticket is looked for this many standard deviations around where it is expected.
MARGIN = 5
# Simulated tables often come from NumPy's own seed 0 or 42: tickets must not repeat their values.
STREAM = 0x5A3D1E


def _raw(count: int, seed: int, start: int = 0) -> Integers:
    stream = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=[STREAM]))
    return stream.advance(start).random_raw(count)


def tickets(count: int, seed: int, start: int = 0) -> Integers:
    """Those of `count` units from the unit `start` on. Each raw number makes two."""
    pairs = _raw(count // 2 + 1, seed, start // 2)
    return pairs.astype("<u8", copy=False).view("<u4")[start % 2 :][:count]


def with_replacement(count: int, size: int, seed: int) -> Integers:
    return np.sort((_raw(size, seed) % count).astype(np.intp))


def each_with_chance(codes: Integers, chances: Floats, seed: int) -> Integers:
    """Keeps each unit with the chance of its stratum."""
    return _under(tickets(len(codes), seed), codes, chances)


def exactly(codes: Integers, counts: Integers, sizes: Integers, seed: int) -> Integers:
    """`sizes[k]` of the `counts[k]` units of each stratum k, in their order.

    Clearly low tickets win and clearly high ones lose, so only the few in between are sorted.
    """
    held = tickets(len(codes), seed)
    for margin in (MARGIN * (np.sqrt(sizes) + 2), counts):
        hopeful = _under(held, codes, (sizes + margin) / counts)
        strata, numbers = codes[hopeful].astype(np.intp), held[hopeful]
        wins = numbers < ((sizes - margin) / counts * TICKETS)[strata]
        waiting = np.flatnonzero(~wins)
        queues = np.bincount(strata[waiting], minlength=len(counts))
        places = sizes - (np.bincount(strata, minlength=len(counts)) - queues)
        if ((places >= 0) & (places <= queues)).all():
            break
    waiting = waiting[np.argsort(strata[waiting] * TICKETS + numbers[waiting], kind="stable")]
    wins[waiting] = np.arange(len(waiting)) < np.repeat(np.cumsum(queues) - queues + places, queues)
    return np.asarray(hopeful[wins])


def last_tickets(shares: Floats) -> Integers:
    """The highest ticket of each of these lowest shares of all possible tickets."""
    return np.asarray(np.clip(np.ceil(shares * TICKETS) - 1, 0, TICKETS - 1), dtype=np.uint32)


def _under(held: Integers, codes: Integers, shares: Floats) -> Integers:
    """The units whose ticket lies in the lowest `shares[k]` of all possible tickets."""
    highest = last_tickets(shares)
    near = np.flatnonzero(held <= highest.max())  # spares most units the look-up of their stratum
    return np.asarray(near[held[near] <= highest.take(codes[near])])
