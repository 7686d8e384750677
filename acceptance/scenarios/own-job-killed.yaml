# a/s#2 overflows, and then starts at its own site at 1h. It is no guest there, so later local
# jobs do not evict it.
grids:
  - {name: a, sites: [{name: s, slots: 4, preemption: true, overflow-after: 30m, workload: {trace: own-job-killed-a.swf}}]}
  - {name: b, sites: [{name: s, slots: 4, preemption: true, workload: {trace: own-job-killed-b.swf}}]}
peering: [{between: [a, b]}]
expect:
  - {request: "a/s#2", outcome: completed, starts-before: 61m}
