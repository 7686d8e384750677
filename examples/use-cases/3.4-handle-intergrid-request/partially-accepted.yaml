# SRS 3.4, termination: a soft request gets as many slots as the contract allows.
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
  - {between: [a, b], max-slots: 6}
  - {between: [b, c]}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h, min-slots: 3}}
expect:
  - {request: r, outcome: completed, slots: 6}
