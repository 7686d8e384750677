# SRS 3.2, termination: requests that are too wide, or cannot start or finish in time, are refused at once.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
script:
  - {at: 0s, request: {name: wide, grid: a, slots: 9, duration: 1h}}
  - {at: 0s, request: {name: first, grid: a, slots: 8, duration: 1h}}
  - {at: 1s, request: {name: hurried, grid: a, slots: 8, duration: 1h, max-wait: 59m}}
  - {at: 2s, request: {name: due, grid: a, slots: 8, duration: 1h, deadline: 119m}}
  - {at: 3s, request: {name: just, grid: a, slots: 8, duration: 1h, deadline: 121m}}
expect:
  - {request: wide, outcome: rejected}
  - {request: hurried, outcome: rejected}
  - {request: due, outcome: rejected, metric: response, at-most: 1s}
  - {request: just, outcome: completed}
