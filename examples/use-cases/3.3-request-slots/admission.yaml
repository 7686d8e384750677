# SRS 3.3, step 2: admission control refuses a user, and a user who is over quota.
grids:
  - name: a
    admission: {policy: quota, deny: [guest], max-slots: 4}
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
script:
  - {at: 0s, request: {name: denied, grid: a, slots: 1, duration: 1h, user: guest}}
  - {at: 0s, request: {name: within, grid: a, slots: 3, duration: 1h, user: u1}}
  - {at: 1m, request: {name: over, grid: a, slots: 2, duration: 1h, user: u1}}
  - {at: 1m, request: {name: other, grid: a, slots: 2, duration: 1h, user: u2}}
expect:
  - {request: denied, outcome: rejected}
  - {request: within, outcome: completed}
  - {request: over, outcome: rejected}
  - {request: other, outcome: completed}
