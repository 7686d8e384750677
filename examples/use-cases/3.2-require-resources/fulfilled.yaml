# SRS 3.2: the client's request becomes a demand, and is fulfilled once the machines have booted.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}, boot-time: 2m}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: completed, slots: 8, starts-after: 2m, starts-before: 2m1s}
  - {request: r, messages: [demand, permission, redeem, ready, report]}
