# SRS 3.3, step 6b: the peer's answer is lost. The gateway stops waiting for it, and asks again.
grids:
  - name: a
  - name: b
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {between: [a, b]}
script:
  - {at: 0s, drop: {kind: quote, from: b, to: a}}
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: completed, messages: [offer, quote, offer, quote, permission]}
  - {request: r, metric: wait, at-least: 6s, at-most: 2m}
