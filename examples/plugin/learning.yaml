# yaml-language-server: $schema=../../schema/scenario.schema.json
#
# Needs the policies beside it: docs/guides/writing-policies.md says how to build the jar and name it with --plugin.
name: learning
grids:
  - name: campus
    count: 3
    peer-selection: shortest-past-wait
    queue-order: return-favours
    workload: {model: lublin, jobs: 150, load: 0.25, users: 8, overestimate: 2}
    sites:
      - name: cluster
        slots: 32
        queue-order: {policy: least-charged, period: 12h}
        workload: {model: lublin, jobs: 400, load: 0.65, users: 8, overestimate: 2}
peering:
  - {topology: mesh}
alternatives:
  learning: {}
  first-come: {grids.*.sites.*.queue-order: first-come}
  earliest: {grids.campus.peer-selection: earliest}
  no-favours: {grids.campus.queue-order: first-come}
