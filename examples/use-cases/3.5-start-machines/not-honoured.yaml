# SRS 3.5, termination: a slot fails, so the permission cannot be fully honoured. The request starts after the
# repair.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h, start-at: 1h}}
  - {at: 30m, fail: {site: a/s, slots: 1, for: 1h}}
expect:
  - {request: r, outcome: completed, starts-after: 90m, starts-before: 90m1s}
  - {metric: violated_permissions, group: "site:a/s", at-least: 1, at-most: 1}
