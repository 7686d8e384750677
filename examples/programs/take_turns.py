#!/usr/bin/env python3
"""A peer selection that remembers. docs/reference/policy-programs.md describes the calls."""

import json
import sys

HELLO = {
    "protocol": 1,
    "name": "take-turns",
    "kind": "peer-selection",
    "summary": "Of the lenders that can start about as soon as any, the one that it has chosen least.",
    "parameters": [
        {"name": "patience", "type": "duration", "default": "10m", "meaning": "how much later is about as soon"},
    ],
}


def choose(call):
    candidates, chosen = call["candidates"], call["memory"]
    limit = min(one["start_ms"] for one in candidates) + call["parameters"]["patience"]
    soon = [one for one in candidates if one["start_ms"] <= limit]
    # The grid's own site has no lender, and is never counted, so it goes first.
    best = min(soon, key=lambda one: (chosen.get(one["lender"], 0), one["hops"], one["start_ms"]))
    answer = {"choice": candidates.index(best)}
    if best["lender"]:
        answer["remember"] = {best["lender"]: chosen.get(best["lender"], 0) + 1}
    return answer


for line in sys.stdin:
    request = json.loads(line)
    answer = HELLO if request["call"] == "hello" else choose(request)
    print(json.dumps({"id": request["id"], **answer}), flush=True)
