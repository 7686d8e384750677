# SRS 3.1, termination: a renewal arrives twice, and its slots still count once.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 50%, horizon: 4h}}
script:
  - {at: 0s, duplicate: {kind: assertion, from: a/s}}
  - {at: 150m, request: {name: first, grid: a, slots: 4, duration: 1h}}
  - {at: 150m, request: {name: second, grid: a, slots: 4, duration: 1h}}
expect:
  - {request: first, starts-before: 150m1s}
  - {request: second, outcome: completed, starts-after: 210m}
