# SRS 3.3, steps 4 and 5: the gateway's own site has the slots.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
  - name: b
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b]}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: completed, sites: [a/s], starts-before: 1s, messages: [demand, permission]}
