# SRS 3.2, termination: the gateway is silent until the request's timeout has passed.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
script:
  - {at: 0s, outage: {gateway: a, for: 1h}}
  - {at: 1m, request: {name: r, grid: a, slots: 8, duration: 1h, max-wait: 5m}}
expect:
  - {request: r, outcome: timed-out, sites: [], messages: [demand, demand, cancel]}
  - {request: r, metric: response, at-least: 5m, at-most: 7m}
