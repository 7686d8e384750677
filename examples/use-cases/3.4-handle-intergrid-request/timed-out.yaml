# SRS 3.4, termination: the timeout is reached further along the path.
max-hops: 2
grids:
  - name: a
  - name: b
    sites:
      - {name: s, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: c
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b]}
  - {between: [b, c]}
script:
  - {at: 0s, cut: {between: [b, c], for: 1h}}
  - {at: 1m, request: {name: r, grid: a, slots: 8, duration: 1h, max-wait: 2m}}
expect:
  - {request: r, outcome: timed-out, sites: []}
