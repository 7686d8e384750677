# SRS 3.1, step 2: the assertion ends before a machine could boot, so the gateway rejects it and has nothing to
# grant.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 50%, horizon: 5m}, boot-time: 10m}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 1, duration: 1s}}
expect:
  - {request: r, outcome: rejected, sites: [], messages: [demand, refusal]}
