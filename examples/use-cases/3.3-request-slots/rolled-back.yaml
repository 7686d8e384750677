# SRS 3.3, cancel: one part of a co-allocation is refused, so the part that was booked is given up for the next
# request.
grids:
  - name: a
    sites:
      - {name: s, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
  - name: b
    sites:
      - {name: s, slots: 4, provisioning: {policy: estimates, period: 1d}, workload: {model: poisson, jobs: 1, slots: 4, mean-gap: 10s, mean-run: 2h, run-times: fixed}}
peering:
  - {between: [a, b]}
script:
  - {at: 10m, request: {name: r, grid: a, slots: 8, duration: 1h, max-wait: 10m, placement: anywhere}}
  - {at: 11m, request: {name: next, grid: a, slots: 4, duration: 1h}}
expect:
  - {request: r, outcome: rejected, sites: [], messages: [permission-request, confirm, refusal]}
  - {request: next, sites: [a/s], starts-before: 11m5s}
