# SRS 3.3, steps 6a and 6b: a local job has made the estimate stale. The provider refuses, and a peer has the
# slots.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: estimates, period: 1d}, workload: {model: poisson, jobs: 1, slots: 8, mean-gap: 10s, mean-run: 2h, run-times: fixed}}
  - name: b
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b]}
script:
  - {at: 10m, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, sites: [b/s], messages: [confirm, confirmation, offer, quote, permission]}
