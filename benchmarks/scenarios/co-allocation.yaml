# Requests that may span any of 500 sites in two overloaded grids.
grids:
  - name: g
    count: 2
    workload: {model: poisson, slots: 12, jobs: 5000, load: 1.1, overestimate: 2, placement: anywhere}
    sites: [{name: s, count: 250, slots: 32}]
peering: [{topology: mesh}]
