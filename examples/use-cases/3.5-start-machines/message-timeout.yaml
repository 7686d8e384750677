# SRS 3.5, termination: the permission is presented too late. The site has let it lapse and refuses it, and the
# holder gets another.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
script:
  - {at: 0s, delay: {kind: redeem, by: 1m}}
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: completed, starts-after: 1m, messages: [redeem, release, demand, redeem, ready]}
  - {request: r, metric: retries, at-most: 0}
