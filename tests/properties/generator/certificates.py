"""Garbles the JSON form of a certificate, mostly within its schema."""

import json
import re
from collections import Counter

from sliceproof_spec import ir

_OPTIONAL = {
    "fold": {"known": [False, ["=", "i0", 0]], "unfold": [[0], [1], [3], [2, 2]], "lanes": [[[0]], [[0, 0], ["q0", 1]]]},
    "point": {"combiner": ["arith.addi", "arith.addf", "arith.subi"], "sample": [1, 300]},
    "value": {"when": [False, ["<=", "i0", 1]], "first": [0, "i0"], "last": [[0], ["i0"]]},
    "buffer": {"when": [True, ["<=", "k0", 1]], "statement": [None, 2, 4]},
    "nest": {"when": [True, ["<=", "k0", 1]]},
    "origins": {"depth": [1, 2], "inlined": [[2], [3], [4]]},
    "courses": {"counter": [{"part": 0, "upper": 2, "step": 1}]},
}  # fmt: skip
"""Fields that a tactic often leaves out, by a field of what may have them."""
_EXPRESSIONS = {"point", "at", "lower", "upper", "strides", "inverse", "known", "lanes", "when", "last", "first"}


def _slots(node, is_expression=False):
    """Each container, with each of its keys, and whether that holds a part of an expression."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key, is_expression
            yield from _slots(node[key], is_expression or key in _EXPRESSIONS)


def garbled(choices, certificate, others):
    """With one or two parts dropped, added, changed, or replaced by a part of this certificate or of another."""
    certificate, others = json.loads(json.dumps([certificate, others]))
    for _ in range(choices.between(1, 2)):
        if not (slots := list(_slots(certificate))):
            break
        holder, key, is_expression = choices.choose(slots)
        old, parts = holder[key], [each[name] for each, name, _ in _slots([certificate, *others])]
        optional = [field for name, fields in _OPTIONAL.items() if name in holder for field in fields.items()]
        if choices.happens(0.15):
            del holder[key]
        elif isinstance(holder, dict) and optional and choices.happens(0.5):
            name, values = choices.choose(optional)
            holder[name] = _copy(choices.choose(values))
        elif is_expression and choices.happens(0.6):
            operation = [choices.choose(["+", "*", "div", "mod"]), old, choices.choose([-1, 1, 2, "i0"])]
            holder[key] = _copy(choices.choose([operation, operation, 0, choices.choose(parts)]))
        elif isinstance(old, bool):
            holder[key] = not old
        elif isinstance(old, int):
            holder[key] = old + choices.choose([-1, 1, 2])
        else:
            holder[key] = _copy(choices.choose([part for part in parts if type(part) is type(old)]))
    return certificate


def _copy(data):
    return json.loads(json.dumps(data))


def _turns(function):
    """For each op, its name and how many of that name come before it."""
    seen = Counter()
    for op in ir.reachable_ops(function):
        yield op.name, seen[op.name]
        seen[op.name] += 1


def moved(certificate, target, twin):
    """For a twin that has other ops between the target's loops and linalg ops."""
    olds, news = list(_turns(target)), {turn: number for number, turn in enumerate(_turns(twin))}
    text = re.sub(r'"target (\d+)', lambda site: f'"target {news.get(olds[int(site[1])])}', json.dumps(certificate))
    return json.loads(text)
