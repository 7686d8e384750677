# SRS 3.5: a permission that reaches the site twice starts one lease, and is paid for once.
grids:
  - name: a
  - name: b
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b], price: 1}
script:
  - {at: 0s, duplicate: {kind: redeem, to: b/s}}
  - {at: 0s, request: {name: r, grid: a, slots: 4, duration: 1h}}
expect:
  - {request: r, outcome: completed, slots: 4, metric: cost, at-least: 4, at-most: 4}
