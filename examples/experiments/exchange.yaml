# Does exchange between grids raise the number of accepted requests? A request is rejected if it
# cannot start within an hour. The grids have equal loads, so none has slots to spare on average.
#   intergrid sweep examples/experiments/exchange.yaml --seeds 10 --baseline isolated \
#     --vary 'grids.g.workload.load=0.2,0.4,0.8'
name: exchange
until: 8d
measure: {from: 1d, to: 8d}
grids:
  - name: g
    count: 4
    sites:
      - name: s
        count: 2
        slots: 64
        workload: {model: lublin, load: 0.3, overestimate: 3}
    workload: {model: lublin, load: 0.4, overestimate: 3, max-wait: 1h}
alternatives:
  isolated: {}
  exchange: {peering: [{topology: mesh}]}
