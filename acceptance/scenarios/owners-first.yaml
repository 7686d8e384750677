# With preemption, local jobs start as they would with no guest: at 10, 18010 and 30 s.
grids:
  - {name: g, sites: [{name: s, slots: 8, preemption: true, workload: {trace: owners-first.swf}}]}
script:
  - {at: 0s, request: {name: guest, slots: 4, duration: 10h}}
expect:
  - {request: "g/s#2", starts-before: 18010s}
  - {request: "g/s#3", starts-before: 30s}
