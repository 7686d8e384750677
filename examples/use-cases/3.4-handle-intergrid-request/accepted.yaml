# SRS 3.4, step 4: the lender's own site has the slots.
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
  - {at: 0s, request: {name: r, grid: a, slots: 2, duration: 1h}}
expect:
  - {request: r, outcome: completed, sites: [b/s], messages: [offer, quote, permission-request, permission]}
