# SRS 3.3, step 3: an allocation would breach the provisioning policy.
grids:
  - name: a
    max-request-slots: 4
    max-request-duration: 2h
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
script:
  - {at: 0s, request: {name: wide, grid: a, slots: 5, duration: 1h}}
  - {at: 0s, request: {name: long, grid: a, slots: 1, duration: 3h}}
  - {at: 0s, request: {name: within, grid: a, slots: 4, duration: 2h}}
expect:
  - {request: wide, outcome: rejected}
  - {request: long, outcome: rejected}
  - {request: within, outcome: completed}
