# One gateway with 500 sites, which confirm each booking.
grids:
  - name: g
    workload: {model: poisson, slots: 8, jobs: 30000, load: 1.0, overestimate: 2}
    sites:
      - {name: s, count: 500, slots: 64, workload: {model: lublin, jobs: 20, load: 0.4, overestimate: 2}}
