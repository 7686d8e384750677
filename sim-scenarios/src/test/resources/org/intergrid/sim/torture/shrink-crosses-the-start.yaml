name: torture-3593
seed: 3593
max-hops: 3
ask-peers-after: 10m
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
network: {loss: 2%, jitter: 4s}
grids:
  - {name: a, queue-order: {policy: shortest-first}, site-selection: {policy: random}, peer-selection: {policy: earliest}, pricing: {policy: flat}, sites: [
      {name: s1, slots: 1, bandwidth: 10MB/s, boot-failure: 20%, scheduler: {policy: easy}, provisioning: {policy: on-request}},
      {name: s2, slots: 4, slot-type: {speed: 1.5, memory: 4GB, labels: [gpu]}, bandwidth: 10MB/s, failures: {mean-time-between: 1h, mean-repair: 10s, slots: 4}, provisioning: {policy: partitions, split-at: [2m, 15m], weights: [3,1,1]}, queue-order: {policy: shortest-predicted}, workload: {model: poisson, jobs: 11, slots: 2, mean-gap: 1s, mean-run: 3m, users: 5, deadline-factor: 1.5}},
      {name: s3, slots: 2, boot-time: 1s, slot-type: {speed: 1.5, cores: 8}, bandwidth: 1GB/s, provisioning: {policy: on-request}, workload: {overestimate: 1.5, model: poisson, jobs: 12, slots: 2, mean-gap: 1s, mean-run: 10m, deadline-factor: 3}}]}
  - {name: b, queue-order: {policy: shortest-predicted}, workload: {model: poisson, jobs: 3, slots: 2, mean-gap: 2m, mean-run: 3m, image: large, min-slots: 50%, users: 4, deadline-factor: 3}, sites: []}
clouds:
  - {name: cloud, slots: 60, boot-time: 1s, bandwidth: 10MB/s, fetch-failure: 100%, max-slots: 50%, price: 3, billing: 10m}
peering:
  - {topology: mesh, max-slots: 2}
script:
  - {at: 10m, request: {name: r5, grid: b, slots: 3, min-slots: 2, duration: 600, max-wait: 0s, image: small}}
  - {at: 52m, request: {name: r1, grid: b, slots: 2, duration: 1, placement: anywhere, max-wait: 0s, user: eve, services: [{name: web, deploy-time: 1m}], max-price: 2}}
  - {at: 1h9m, request: {name: r2, grid: a, slots: 2, duration: 1, placement: single-site, retries: 6, user: eve}}
  - {at: 1h9m0.016s, request: {name: r4, grid: b, slots: 4, tasks: [{count: 6, duration: 4m}, 15m], scaling: {policy: fixed}, max-price: 0.6}}
  - {at: 1h9m0.097s, resize: {request: r2, slots: 4}}
  - {at: 1h9m0.183s, request: {name: r6, grid: a, slots: 2, min-slots: 2, duration: unlimited, start-at: 1h21m11.62s, placement: anywhere, user: eve, needs: {architecture: x86}}}
  - {at: 1h9m2.872s, leave: {site: a/s1}}
  - {at: 1h9m15.847s, resize: {request: r2, slots: 1}}
  - {at: 1h9m18.154s, resize: {request: r2, slots: 2}}
  - {at: 1h12m3.133s, join: {site: a/s1}}
  - {at: 1h12m50.64s, join: {site: a/s1}}
  - {at: 1h15m, request: {name: r3, grid: a, slots: 1, duration: 600, max-wait: 1m, user: bob, needs: {speed: 1, memory: 8GB}}}
  - {at: 2h16m50.802s, destroy: {request: r6}}
