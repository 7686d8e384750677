# SRS 3.1: the site asserts half of its slots. The gateway registers them, and grants those and no more.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 50%, horizon: 1d}}
script:
  - {at: 0s, request: {name: half, grid: a, slots: 4, duration: 1h}}
  - {at: 0s, request: {name: more, grid: a, slots: 5, duration: 1h}}
expect:
  - {request: half, outcome: completed, starts-before: 1s}
  - {request: more, outcome: rejected}
