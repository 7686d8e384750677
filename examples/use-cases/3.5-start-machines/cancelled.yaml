# SRS 3.5, cancel: the client gives up during the boot, and the machines are released at once.
images:
  - {name: i, size: 1GB}
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}, boot-time: 1m, bandwidth: 10MB/s, image-cache: 2GB}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h, image: i, services: [{name: web, deploy-time: 30s}]}}
  - {at: 2m, destroy: {request: r}}
  - {at: 2m1s, request: {name: next, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: cancelled, messages: [redeem, release]}
  - {request: next, outcome: completed, starts-before: 3m2s}
