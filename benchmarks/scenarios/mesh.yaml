# 200 fully loaded grids, each of which may borrow from all the others.
grids:
  - name: g
    count: 200
    workload: {model: lublin, jobs: 100, load: 1.0, overestimate: 2}
    sites: [{name: s, slots: 64}]
peering: [{topology: mesh}]
