# x is booked at c, through b, for 9h. c is empty from 1h.
max-hops: 2
grids:
  - {name: a, sites: &site [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
  - {name: b, sites: *site}
  - {name: c, sites: *site}
peering: [{topology: links, links: [[a, b], [b, c]]}]
script:
  - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 10h}}
  - {at: 0s, request: {name: fills-b, grid: b, slots: 8, duration: 10h}}
  - {at: 0s, request: {name: fills-c, grid: c, slots: 8, duration: 9h, run-time: 1h}}
  - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: x, outcome: completed, sites: [c/s], starts-before: 61m}
