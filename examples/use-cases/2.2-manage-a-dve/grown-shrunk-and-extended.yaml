# SRS 2.2: the DVE Manager gets more slots for a DVE, gives some up, and makes it last longer.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 2, duration: 1h}}
  - {at: 10m, resize: {request: r, slots: 6}}
  - {at: 20m, resize: {request: r, slots: 1}}
  - {at: 30m, extend: {request: r, by: 1h}}
expect:
  - {request: r, outcome: completed, messages: [ready, demand, ready, shrink, extend, extension, prolong, report]}
  - {request: r, metric: response, at-least: 2h, at-most: 2h1s}
