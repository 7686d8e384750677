# SRS 3.3, termination: a soft request gets the most that any one site has.
grids:
  - name: a
    sites:
      - {name: s, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
  - name: b
    sites:
      - {name: s, slots: 6, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b]}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h, min-slots: 2}}
expect:
  - {request: r, outcome: completed, slots: 6, sites: [b/s]}
