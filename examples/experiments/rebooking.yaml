# What is rebooking worth? Requests book three times the time that they need, so plans are soon out of date.
#   intergrid sweep examples/experiments/rebooking.yaml --seeds 10 --baseline central
name: rebooking
until: 10d
measure: {from: 1d, to: 10d}     # the first day starts from empty queues
grids:
  - name: g
    count: 4
    sites:
      - {name: s, slots: 64, provisioning: {policy: fixed-share, share: 100%}}
    workload: {model: lublin, load: 0.8, overestimate: 3}
alternatives:
  isolated: {}
  mesh-no-rebooking: {peering: [{topology: mesh}], rebooking: false}
  mesh: {peering: [{topology: mesh}]}
  ring-no-rebooking: {peering: [{topology: ring}], max-hops: 2, rebooking: false}
  ring: {peering: [{topology: ring}], max-hops: 2}
  central: {central-gateway: true}
