# Every kind of policy comes from plugin.jar.
name: plugin
grids:
  - name: a
    admission: own
    site-selection: own
    peer-selection: own
    pricing: own
    workload: {model: poisson, jobs: 40, mean-gap: 10m, mean-run: 1h, slots: 2}
    sites:
      - {name: s, count: 2, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
  - name: b
    pricing: own
    sites:
      - name: s
        slots: 16
        scheduler: {policy: plan-ahead, depth: 3}
        provisioning: own
        workload: {model: lublin, jobs: 30, load: 0.9}
peering:
  - {between: [a, b], price: {min: 1, max: 2}}
script:
  - {at: 1m, request: {name: three, grid: a, slots: 3, duration: 1h}}
  - {at: 2m, request: {name: bag, grid: a, slots: 1, tasks: {count: 12, duration: 20m}, scaling: own}}
