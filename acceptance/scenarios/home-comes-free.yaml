# x is booked at b for 9h. Its own site is empty from 10m.
grids:
  - {name: a, sites: &site [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
  - {name: b, sites: *site}
peering: [{between: [a, b]}]
script:
  - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 10h, run-time: 10m}}
  - {at: 0s, request: {name: fills-b, grid: b, slots: 8, duration: 9h}}
  - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: x, outcome: completed, sites: [a/s], starts-before: 11m}
