# SRS 3.4, cancel: a permission that is not heard of in time is withdrawn along the whole path, at no cost in
# retries.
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
  - {at: 0s, delay: {kind: permission, from: c, to: b, by: 1m}}
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: completed, sites: [c/s], messages: [permission, withdrawal, withdrawal, permission, redeem]}
  - {request: r, metric: retries, at-most: 0}
