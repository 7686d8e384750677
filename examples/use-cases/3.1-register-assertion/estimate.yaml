# SRS 3.1, alternative: the site publishes an estimate. That holds nothing, so its own job starts at once.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: estimates, workload: {model: poisson, jobs: 1, slots: 8, mean-gap: 10s, mean-run: 2h, run-times: fixed}}
script:
  - {at: 3h, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {metric: max_wait, group: "kind:local", at-most: 0s}
  - {request: r, outcome: completed, messages: [demand, confirm, confirmation, permission]}
