# Who gains from peering? Four grids of one size, from nearly full to nearly idle.
#   intergrid sweep examples/experiments/who-gains.yaml --seeds 10 --baseline isolated
name: who-gains
until: 14d
measure: {from: 1d, to: 14d}     # the first day starts from empty queues
grids:
  - name: crowded
    sites: &sites
      - {name: s, count: 2, slots: 64, provisioning: {policy: fixed-share, share: 100%, horizon: 60d}}
    workload: {model: lublin, load: 0.85, overestimate: 3}
  - {name: busy, sites: *sites, workload: {model: lublin, load: 0.65, overestimate: 3}}
  - {name: steady, sites: *sites, workload: {model: lublin, load: 0.45, overestimate: 3}}
  - {name: quiet, sites: *sites, workload: {model: lublin, load: 0.2, overestimate: 3}}
alternatives:
  isolated: {}
  capped: {peering: [{topology: mesh, max-slots: 16}]}
  open: {peering: [{topology: mesh}]}
