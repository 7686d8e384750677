name: torture-509529
seed: 509529
ask-peers-after: 0s
measure: {from: 10m, to: 1h}
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
brokers: {peers: [a, b, c], selection: random, wall-time: 20m, max-wait: 10s}
network: {links: [{between: [a, c], delay: 8s}]}
grids:
  - {name: a, peer-selection: {policy: cheapest}, max-request-duration: 20m, sites: [
      {name: s1, slots: 8, slot-type: {speed: 0.5, cores: 2}, boot-failure: 50%, provisioning: {policy: estimates, period: 20m}, workload: {model: poisson, jobs: 3, slots: 1, mean-gap: 2m, mean-run: 3m}},
      {name: s2, slots: 8, boot-time: 30s, slot-type: {}, image-cache: 1GB, scheduler: {policy: fcfs}, provisioning: {policy: fixed-share, share: 50%, horizon: 30m}}]}
  - {name: b, workload: {model: poisson, jobs: 12, slots: 2, mean-gap: 2m, mean-run: 10m, run-times: fixed, max-wait: 20m}, sites: []}
  - {name: c, site-selection: {policy: fastest}, workload: {model: bag-of-tasks, tasks: 4, jobs: 14, slots: 1, mean-gap: 2m, mean-run: 2s, services: [{name: web, deploy-time: 1m}], min-slots: 50%}, sites: []}
peering:
  - {topology: random, degree: 2}
  - {links: [[c, b], [a, c]], price: {min: 0.5, max: 4}}
script:
  - {at: 21m, request: {name: r1, grid: b, slots: 2, min-slots: 1, duration: 3600, deadline: 2h24m51.367s, placement: single-grid, max-wait: 2h, image: large}}
  - {at: 21m0.131s, fail: {site: a/s1, for: 1m}}
  - {at: 22m17.554s, contract: {between: [b, a], max-slots: 0, price: 0.37}}
  - {at: 53m, end-contract: {topology: mesh}}
  - {at: 1h23m, request: {name: r2, grid: c, slots: 12, duration: unlimited, placement: anywhere, max-wait: 1m}}
  - {at: 1h23m6.745s, request: {name: r3, grid: c, slots: 6, duration: 20, start-at: 1h30m56.254s, placement: anywhere, max-wait: 5s}}
  - {at: 1h23m7.613s, resize: {request: r3, slots: 10}}
  - {at: 1h26m30.122s, resize: {request: r3, slots: 9}}
  - {at: 1h36m2.674s, resize: {request: r3, slots: 4}}
  - {at: 1h49m52.607s, request: {name: r4, grid: a, slots: 2, duration: 1800, retries: 0}}
  - {at: 1h49m52.735s, end-contract: {topology: mesh}}
  - {at: 1h52m56.724s, join: {site: a/s2}}
  - {at: 2h23m0.093s, destroy: {request: r2}}
