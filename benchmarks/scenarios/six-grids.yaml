# Six grids with overestimated run times, alone and peered. The benchmark holds each peering to the
# mean wait of one planner with no delays, over the sites that each request can reach.
until: 30d
grids:
  - name: g
    count: 6
    sites: [{name: s, slots: 128, provisioning: {policy: fixed-share, share: 100%}}]
    workload: {model: lublin, load: 0.85, overestimate: 3}
alternatives:
  isolated: {}
  one-hop: {peering: [{topology: ring}]}
  two-hops: {peering: [{topology: ring}], max-hops: 2}
  mesh: {peering: [{topology: mesh}]}
  central: {central-gateway: true}
