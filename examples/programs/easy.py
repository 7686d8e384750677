#!/usr/bin/env python3
"""EASY backfilling as a policy program. docs/reference/policy-programs.md describes the calls."""

import bisect
import copy
import json
import sys

HELLO = {
    "protocol": 1,
    "name": "python-easy",
    "kind": "scheduler",
    "summary": "Lets a job jump the queue if that does not delay the job at its head.",
    "sees": ["nodes"],
    "parameters": [
        {"name": "depth", "type": "count", "meaning": "how many jobs behind the head to try; 0 is FCFS"},
    ],
}

ONLY_SLOTS = dict(
    nodes=0,
    memory_per_node_bytes=0,
    memory_per_core_bytes=0,
    gpus_per_node=0,
    exclusive=False,
    features=[],
    total_gpus=0,
    total_memory_bytes=0,
    all_memory=False,
    parts=[],
)


class Timeline:
    """What is free over time, as steps of [from when, amount, ...]."""

    def __init__(self, steps):
        self.steps = steps

    def count_before(self, at):
        return bisect.bisect_left(self.steps, [at])

    def least(self, start, end):
        """The least of each amount in a window."""
        window = self.steps[self.count_before(start + 1) - 1 : self.count_before(end)]
        return [min(column) for column in zip(*window)][1:]

    def take(self, start, end, *amounts):
        for at in (start, end):
            index = self.count_before(at + 1)
            if self.steps[index - 1][0] < at:
                self.steps.insert(index, [at, *self.steps[index - 1][1:]])
        for step in self.steps[self.count_before(start) : self.count_before(end)]:
            step[1:] = [free - amount for free, amount in zip(step[1:], amounts)]


class Node:
    """Only a site with nodes has these."""

    def __init__(self, facts):
        self.facts, self.free = facts, Timeline(facts["free"])

    def offer(self, wanted, start, end):
        """How many cores it could give a job."""
        cores, memory, gpus = self.free.least(start, end)
        if (
            gpus < wanted["gpus_per_node"]
            or (wanted["exclusive"] and cores < self.facts["cores"])
            or any(set(one.split("|")).isdisjoint(self.facts["features"]) for one in wanted["features"])
        ):
            return 0
        if not self.facts["memory_bytes"]:
            return cores
        if wanted["all_memory"]:
            return cores if memory == self.facts["memory_bytes"] else 0
        memory -= wanted["memory_per_node_bytes"]
        if wanted["memory_per_core_bytes"]:
            return min(cores, memory // wanted["memory_per_core_bytes"])
        return cores if memory >= 0 else 0

    def room(self, wanted, start, end):
        """The cores, bytes and GPUs that it could give towards a job's totals."""
        _, memory, gpus = self.free.least(start, end)
        counted = self.facts["memory_bytes"]
        return [self.offer(wanted, start, end), memory if counted else wanted["total_memory_bytes"], gpus]

    def take(self, wanted, start, end, cores, memory, gpus):
        """The memory and GPUs are its part of the job's totals."""
        memory += wanted["memory_per_node_bytes"] + cores * wanted["memory_per_core_bytes"]
        if wanted["all_memory"]:
            memory = self.facts["memory_bytes"]
        if wanted["exclusive"]:
            self.free.take(start, end, self.facts["cores"], memory, self.facts["gpus"])
        else:
            self.free.take(start, end, cores, memory, max(gpus, wanted["gpus_per_node"]))


def spread(amount, rooms):
    """Divides an amount as the site does: as evenly as the rooms allow, the tightest first."""
    parts = [0] * len(rooms)
    for done, index in enumerate(sorted(range(len(rooms)), key=rooms.__getitem__)):
        parts[index] = min(rooms[index], amount // (len(rooms) - done))
        amount -= parts[index]
    return parts


class Plan:
    def __init__(self, call):
        self.slots = Timeline(call["free"])
        self.nodes = {facts["name"]: Node(facts) for facts in call.get("nodes", [])}

    def times(self):
        """When what is free may change."""
        timelines = [self.slots, *(node.free for node in self.nodes.values())]
        return sorted({step[0] for timeline in timelines for step in timeline.steps})

    def take(self, job, start):
        """Gives the job's cores by node, which are none at a site without nodes, or None if it does not fit."""
        end = start + job["estimate_ms"]
        if self.slots.least(start, end)[0] < job["slots"]:
            return None
        wanted = job.get("resources", ONLY_SLOTS)
        if not self.nodes:
            place = {}
        elif wanted["parts"]:
            place = self.take_parts(wanted["parts"], start, end)
        else:
            place = self.take_nodes(job["slots"], wanted, start, end)
        if place is not None:
            self.slots.take(start, end, job["slots"])
        return place

    def take_parts(self, parts, start, end):
        """A heterogeneous job has a place for each part. The parts with the fewest nodes to choose from go first."""
        wanted = [part.get("resources", ONLY_SLOTS) for part in parts]
        choices = [sum(node.offer(one, start, end) > 0 for node in self.nodes.values()) for one in wanted]
        before, places = copy.deepcopy(self.nodes), [None] * len(parts)
        for index in sorted(range(len(parts)), key=lambda at: (choices[at], not wanted[at]["nodes"])):
            places[index] = self.take_nodes(parts[index]["slots"], wanted[index], start, end)
            if places[index] is None:
                self.nodes = before
                return None
        return places

    def take_nodes(self, slots, wanted, start, end):
        has_totals = wanted["total_gpus"] or wanted["total_memory_bytes"]
        shares = (self.place_totals if has_totals else self.place)(slots, wanted, start, end)
        if shares is None:
            return None
        for name, share in shares.items():
            self.nodes[name].take(wanted, start, end, *share)
        return {name: share[0] for name, share in shares.items()}

    def place_totals(self, slots, wanted, start, end):
        """Each next node is the one that gives most of the cores, memory and GPUs that are still lacking."""
        count = min(wanted["nodes"], slots)
        rooms = {name: node.room(wanted, start, end) for name, node in self.nodes.items()}
        lacking = totals = [slots, wanted["total_memory_bytes"], wanted["total_gpus"]]
        unused = [name for name, room in rooms.items() if room[0] > 0]
        chosen = set()

        def gives(name):
            return sum(min(1, has / lack) for has, lack in zip(rooms[name], lacking) if lack)

        while unused and len(chosen) < (count or slots) and (count or any(lacking)):
            best = max(unused, key=gives)
            unused.remove(best)
            chosen.add(best)
            lacking = [max(0, lack - has) for has, lack in zip(rooms[best], lacking)]
        if any(lacking) or len(chosen) < count:
            return None
        names = [name for name in rooms if name in chosen]
        columns = [spread(total, [rooms[name][at] for name in names]) for at, total in enumerate(totals)]
        return dict(zip(names, zip(*columns)))

    def place(self, slots, wanted, start, end):
        """The emptiest nodes first. A job that asks for so many nodes needs a core on each."""
        count = min(wanted["nodes"], slots)
        offers = [(name, node.offer(wanted, start, end)) for name, node in self.nodes.items()]
        place = {}
        for name, offer in sorted(offers, key=lambda pair: -pair[1])[: count or None]:
            cores = min(offer, slots - max(0, count - len(place) - 1))
            if cores > 0:
                place[name] = (cores, 0, 0)
                slots -= cores
        return place if slots == 0 and len(place) >= count else None


def schedule(call):
    now, plan, depth = call["now_ms"], Plan(call), call["parameters"]["depth"]
    actions = []

    def start(job):
        # Most of a backlog is too wide for what is free now, which is quick to see.
        place = plan.take(job, now) if job["slots"] <= plan.slots.steps[0][1] else None
        if place is not None:
            actions.append({"start": job["id"], "on": place or None})
        return place is not None

    queue = call["queue"]
    for index, head in enumerate(queue):
        if not start(head):
            # The head takes its earliest start in the plan, so that no job behind it can delay it.
            for at in plan.times():
                if plan.take(head, at) is not None:
                    break
            for job in queue[index + 1 :][:depth]:
                start(job)
            break
    return {"actions": actions}


for line in sys.stdin:
    request = json.loads(line)
    answer = HELLO if request["call"] == "hello" else schedule(request)
    print(json.dumps({"id": request["id"], **answer}), flush=True)
