# Do multiple partitions improve the slowdown of grid jobs, and need the gateway ask for each job?
# Three sites run their own jobs and their grid's, and differ only in how they provide for the grid.
#   intergrid sweep examples/experiments/providers.yaml --seeds 10 --baseline publish \
#     --vary 'grids.g.sites.s.workload.load=0.45,0.7'
name: providers
until: 15d
measure: {from: 1d, to: 15d}
grids:
  - name: g
    sites:
      - name: s
        count: 3
        slots: 64
        workload: {model: lublin, load: 0.45, overestimate: 3}
    workload: {model: lublin, load: 0.25, overestimate: 3}
alternatives:
  publish: {grids.g.sites.s.provisioning: estimates}
  publish-rarely: {grids.g.sites.s.provisioning: {policy: estimates, period: 2h}}
  ask: {grids.g.sites.s.provisioning: on-request}
  # The grid submits 36% of the work at the lower local load, and 26% at the higher.
  partitions: {grids.g.sites.s.provisioning: {policy: partitions, share: 35%}}
  large-grid-partition: {grids.g.sites.s.provisioning: {policy: partitions, share: 65%}}
  four-partitions:
    grids.g.sites.s.provisioning: {policy: partitions, share: 35%, split-at: [1h, 10h]}
