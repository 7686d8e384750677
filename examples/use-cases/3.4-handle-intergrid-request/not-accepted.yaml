# SRS 3.4, step 3: the contract does not allow so many slots.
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
  - {between: [a, b], max-slots: 4}
  - {between: [b, c]}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 5, duration: 1h}}
expect:
  - {request: r, outcome: rejected, sites: [], messages: [offer, quote, refusal]}
