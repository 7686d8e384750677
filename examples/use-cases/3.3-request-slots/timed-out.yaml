# SRS 3.3, termination: no lender can be reached. One request times out, and one with no limit outlasts the cut.
grids:
  - name: a
  - name: b
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b]}
script:
  - {at: 0s, cut: {between: [a, b], for: 1h}}
  - {at: 1m, request: {name: hurried, grid: a, slots: 4, duration: 1h, max-wait: 5m}}
  - {at: 1m, request: {name: patient, grid: a, slots: 4, duration: 1h}}
expect:
  - {request: hurried, outcome: timed-out}
  - {request: patient, outcome: completed, starts-after: 1h, starts-before: 70m}
