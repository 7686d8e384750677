# The run in format-1.zip, which holds the journal folder, jobs.csv and leases.csv that a build shortly before
# release 0.1.0 wrote for
#   intergrid run format-1.yaml --nodes 1
# Every later release must read that journal. Never write it again; add another for a new format.
name: format-1
network: {loss: 5%}
grids:
  - name: a
    workload: {model: poisson, jobs: 8, mean-gap: 20m, slots: 4, max-wait: 30m}
    sites:
      - {name: s, slots: 4, boot-time: 1m, provisioning: {policy: fixed-share, share: 100%}}
  - name: b
    sites:
      - name: s
        slots: 8
        provisioning: {policy: estimates, period: 1h}
        workload: {model: poisson, jobs: 5, mean-gap: 30m, slots: 2}
peering:
  - {between: [a, b], price: {min: 1, max: 2}}
script:
  - {at: 1h, fail: {site: a/s, for: 30m}}
  - {at: 2h, request: {name: open, grid: b, slots: 1, duration: unlimited}}
  - {at: 150m, resize: {request: open, slots: 2}}
  - {at: 3h, destroy: {request: open}}
