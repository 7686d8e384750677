# How stale may availability information be? Sites busy with their own jobs publish estimates of
# their idle slots every so often, and the gateways place requests by them.
#   intergrid sweep examples/experiments/staleness.yaml --seeds 10 \
#     --vary 'grids.g.sites.s.provisioning.period=2m,10m,30m,2h,8h' --baseline 2m
name: staleness
until: 4d
measure: {from: 12h, to: 4d}
grids:
  - name: g
    count: 3
    sites:
      - name: s
        count: 3
        slots: 32
        provisioning: {policy: estimates, period: 10m}
        workload: {model: poisson, load: 0.55, slots: 8, mean-run: 1h, overestimate: 3}
    workload: {model: poisson, load: 0.2, slots: 8, mean-run: 30m, overestimate: 3}
peering:
  - {topology: mesh}
