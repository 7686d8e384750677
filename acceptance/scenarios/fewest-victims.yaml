# A local job needs 6 slots at 1000 s, so evicting big is enough.
grids:
  - {name: g, sites: [{name: s, slots: 8, preemption: true, workload: {trace: fewest-victims.swf}}]}
script:
  - {at: 1s, request: {name: big, slots: 6, duration: 1h}}
  - {at: 2s, request: {name: a, slots: 1, duration: 1h}}
  - {at: 3s, request: {name: b, slots: 1, duration: 1h}}
expect:
  - {request: a, outcome: completed, starts-before: 10s}
  - {request: b, outcome: completed, starts-before: 10s}
