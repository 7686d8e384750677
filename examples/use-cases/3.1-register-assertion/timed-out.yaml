# SRS 3.1, termination and cancel: a renewal comes too late to be registered. A request that needs its slots
# waits until the site has asserted them again.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 50%, horizon: 4h}}
script:
  - {at: 0s, delay: {kind: assertion, from: a/s, by: 30m}}
  - {at: 125m, request: {name: r, grid: a, slots: 4, duration: 3h}}
expect:
  - {request: r, outcome: completed, starts-after: 149m}
