# yaml-language-server: $schema=../../schema/scenario.schema.json
#
# Needs the programs beside it: docs/reference/policy-programs.md says how to name them with --policy-program.
name: programs
peer-selection: take-turns
grids:
  - name: campus
    workload: {model: lublin, jobs: 300, load: 1.2}
    sites:
      - {name: cluster, slots: 32, scheduler: python-easy, provisioning: none, workload: {trace: ../campus.swf, load-scale: 2}}
      - {name: shared, slots: 32}
  - name: lender
    count: 3
    sites: [{name: hpc, slots: 32}]
peering:
  - {topology: mesh}
alternatives:
  easy: {}
  fcfs: {grids.campus.sites.cluster.scheduler: {policy: python-easy, depth: 0}}
