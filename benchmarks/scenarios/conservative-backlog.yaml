# Two overloaded sites under conservative backfilling, whose plans come to reach months ahead.
grids:
  - name: g
    count: 2
    sites:
      - {name: s, slots: 64, scheduler: conservative, workload: {model: lublin, jobs: 40000, load: 1.2, overestimate: 3}}
peering: [{topology: mesh}]
