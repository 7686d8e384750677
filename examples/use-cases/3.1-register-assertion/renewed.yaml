# SRS 3.1, steps 4 and 5: a renewal reaches past the first assertion, and keeps what was allocated under that.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 50%, horizon: 4h}}
script:
  - {at: 0s, request: {name: first, grid: a, slots: 4, duration: 3h}}
  - {at: 150m, request: {name: next, grid: a, slots: 4, duration: 2h}}
expect:
  - {request: first, outcome: completed}
  - {request: next, outcome: completed, starts-after: 3h, starts-before: 3h1s}
