# SRS 3.2: slots that are required for a later time are kept against later requests.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}, boot-time: 2m}
script:
  - {at: 0s, request: {name: reserved, grid: a, slots: 8, duration: 1h, start-at: 2h}}
  - {at: 1m, request: {name: long, grid: a, slots: 8, duration: 3h}}
expect:
  - {request: reserved, starts-after: 2h, starts-before: 2h}
  - {request: long, outcome: completed, starts-after: 3h}
