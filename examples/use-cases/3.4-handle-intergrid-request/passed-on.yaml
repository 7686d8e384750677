# SRS 3.4, step 5: the lender passes the offer on, and the permission comes back through it.
max-hops: 2
grids:
  - name: a
  - name: b
    sites:
      - {name: s, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: c
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b]}
  - {between: [b, c]}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: completed, sites: [c/s]}
  - {request: r, messages: [offer, offer, quote, quote, permission-request, permission-request, permission, permission]}
