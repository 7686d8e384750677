# Does preemption serve more local jobs without rejecting more of the grid's requests? Local jobs are
# rejected after half an hour in the queue. The grid's requests are as impatient, or wait for a day.
#   intergrid sweep examples/experiments/preemption.yaml --seeds 10 --baseline no-preemption \
#     --vary 'grids.g.workload.max-wait=30m,1d'
name: preemption
until: 15d
measure: {from: 1d, to: 15d}
grids:
  - name: g
    sites:
      - name: s
        count: 3
        slots: 64
        max-wait: 30m
        workload: {model: lublin, load: 0.45, overestimate: 3}
    workload: {model: lublin, load: 0.35, overestimate: 3, max-wait: 30m, retries: 100}
alternatives:
  no-preemption: {}
  preemption: {grids.g.sites.s.preemption: true}
  # An evicted request loses at most ten minutes of work, as if it had been suspended.
  preemption-and-checkpoints:
    grids.g.sites.s.preemption: true
    grids.g.workload.checkpoint: {every: 10m}
