# SRS 3.3, step 6b: the gateway makes an offer to a peer, asks it for a permission, and pays for the slot time.
grids:
  - name: a
    sites:
      - {name: s, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: b
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b], price: 2}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: completed, sites: [b/s]}
  - {request: r, messages: [demand, offer, quote, permission-request, permission, redeem, release]}
  - {request: r, metric: cost, at-least: 16, at-most: 16}
  - {metric: earned, group: "grid:b", at-least: 16, at-most: 16}
  - {metric: mean_wait, group: "grid:a", at-most: 6s}
