#!/usr/bin/env python3
"""EASY backfilling as a policy program. docs/policy-programs.md describes the calls."""

import json
import math
import sys

HELLO = {
    "protocol": 1,
    "name": "python-easy",
    "kind": "scheduler",
    "summary": "Lets a job jump the queue if that does not delay the job at its head.",
    "parameters": [
        {"name": "depth", "type": "count", "meaning": "how many jobs behind the head to try; 0 is FCFS"},
    ],
}


class Plan:
    """Free slots over time, as [from when, how many] steps."""

    def __init__(self, steps):
        self.steps = steps

    def fits(self, job, start):
        end = start + job["estimate_ms"]
        ends = [at for at, _ in self.steps[1:]] + [math.inf]
        return all(
            free >= job["slots"]
            for (at, free), until in zip(self.steps, ends)
            if at < end and until > start
        )

    def earliest(self, job):
        return next((at for at, free in self.steps if free >= job["slots"] and self.fits(job, at)), None)

    def take(self, job, start):
        """The start is the time of one of the steps."""
        end = start + job["estimate_ms"]
        before = [step for step in self.steps if step[0] <= end]
        if before[-1][0] < end:
            self.steps.insert(len(before), [end, before[-1][1]])
        for step in self.steps:
            if start <= step[0] < end:
                step[1] -= job["slots"]


def schedule(call):
    now, plan, depth = call["now_ms"], Plan(call["free"]), call["parameters"]["depth"]
    actions = []

    def start(job):
        if job["slots"] > plan.steps[0][1] or not plan.fits(job, now):
            return False
        plan.take(job, now)
        actions.append({"start": job["id"]})
        return True

    queue = call["queue"]
    for place, head in enumerate(queue):
        if not start(head):
            promised = plan.earliest(head)
            if promised is not None:
                plan.take(head, promised)
            for job in queue[place + 1 :][:depth]:
                start(job)
            break
    return {"actions": actions}


for line in sys.stdin:
    request = json.loads(line)
    answer = HELLO if request["call"] == "hello" else schedule(request)
    print(json.dumps({"id": request["id"], **answer}), flush=True)
