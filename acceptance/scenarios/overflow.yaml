# a/s#2 overflows at 30m. b's job, booked for 10h, ends at 1h.
grids:
  - {name: a, sites: [{name: s, slots: 4, overflow-after: 30m, workload: {trace: overflow-a.swf}}]}
  - {name: b, sites: [{name: s, slots: 4, workload: {trace: overflow-b.swf}}]}
peering: [{between: [a, b]}]
expect:
  - {request: "a/s#2", outcome: completed, sites: [b/s], starts-before: 67m}
