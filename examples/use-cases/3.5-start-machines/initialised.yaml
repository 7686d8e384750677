# SRS 3.5: the image is fetched, the machines boot, and the services are deployed. The second request finds the
# image there.
images:
  - {name: i, size: 1GB}
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}, boot-time: 1m, bandwidth: 10MB/s, image-cache: 2GB}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 4, duration: 1h, image: i, services: [{name: web, deploy-time: 30s}]}}
  - {at: 10m, request: {name: cached, grid: a, slots: 4, duration: 1h, image: i, services: [{name: web, deploy-time: 30s}]}}
expect:
  - {request: r, starts-after: 190s, starts-before: 191s, messages: [redeem, started, deploy, ready]}
  - {request: cached, starts-after: 690s, starts-before: 691s}
