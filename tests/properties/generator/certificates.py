"""Garbles the JSON form of a certificate, mostly within its schema."""

import json


def _slots(node):
    """Each container, with each of its keys."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _slots(node[key])


def garbled(choices, certificate, others):
    """With one or two parts dropped, changed, or replaced by a part of this certificate or of another."""
    certificate, others = json.loads(json.dumps([certificate, others]))
    for _ in range(choices.between(1, 2)):
        if not (slots := list(_slots(certificate))):
            break
        holder, key = choices.choose(slots)
        old = holder[key]
        alike = [each[name] for each, name in _slots([certificate, *others]) if type(each[name]) is type(old)]
        if choices.fraction() < 0.3:
            del holder[key]
        elif isinstance(old, bool):
            holder[key] = not old
        elif isinstance(old, int):
            holder[key] = old + choices.choose([-1, 1, 2])
        else:
            holder[key] = json.loads(json.dumps(choices.choose(alike)))
    return certificate
