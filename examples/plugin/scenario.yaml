# yaml-language-server: $schema=../../schema/scenario.schema.json
#
# Needs the policy beside it: docs/guides/writing-policies.md says how to build the jar and name it with --plugin.
name: plugin
grids:
  - name: campus
    sites:
      - name: cluster
        slots: 32
        scheduler: {policy: shortest-first, patience: 12h}
        provisioning: none
        workload: {trace: ../campus.swf, load-scale: 2}
alternatives:
  fcfs: {grids.*.sites.*.scheduler: fcfs}
