# SRS 3.2, cancel: the client gives up while two sites boot. Both parts are rolled back, so the next request has
# them all.
grids:
  - name: a
    sites:
      - {name: s, slots: 4, provisioning: {policy: fixed-share, share: 100%}, boot-time: 1m}
  - name: b
    sites:
      - {name: s, slots: 4, provisioning: {policy: fixed-share, share: 100%}, boot-time: 1m}
peering:
  - {between: [a, b]}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 5h, placement: anywhere}}
  - {at: 30s, destroy: {request: r}}
  - {at: 1m, request: {name: all, grid: a, slots: 8, duration: 1h, max-wait: 2m, placement: anywhere}}
expect:
  - {request: r, outcome: cancelled, messages: [redeem, redeem, release, release]}
  - {request: all, outcome: completed, sites: [a/s, b/s]}
