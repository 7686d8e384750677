# 500 sites through a network partition. The west has more work than slots and borrows from the east,
# except while every link between the two is cut for a quarter of an hour.
#   intergrid run examples/experiments/partition.yaml --nodes 3
name: partition
until: 90m
grids:
  - name: west
    count: 25
    sites: &sites
      - {name: s, count: 10, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
    workload: {model: poisson, load: 1.3, slots: 4, mean-run: 30m, overestimate: 3, max-wait: 2m}
  - {name: east, count: 25, sites: *sites}
peering:
  - {topology: random, degree: 6}
script:
  - {at: 45m, cut: {between: [west, east], for: 15m}}
alternatives:
  cut: {}
  whole: {script: []}
