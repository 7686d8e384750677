# SRS 2.3: a DVE with no end has its permission renewed until it is destroyed.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 2, duration: unlimited}}
  - {at: 3d, destroy: {request: r}}
expect:
  - {request: r, messages: [ready, extend, extension, extend, extension, report]}
  - {request: r, metric: response, at-least: 3d}
  - {request: r, metric: retries, at-most: 0}
