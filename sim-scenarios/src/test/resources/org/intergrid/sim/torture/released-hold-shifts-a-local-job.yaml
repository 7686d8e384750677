name: torture-506776
seed: 506776
max-hops: 1
until: 40m
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
brokers: {peers: [a, b], wall-time: 10m}
network: {within-grid: 1ms, between-grids: 5s, links: [{between: [a, b], delay: 8s}], loss: 30%}
grids:
  - {name: a, site-selection: {policy: earliest}, peer-selection: {policy: cheapest}, workload: {model: bag-of-tasks, tasks: 4, jobs: 8, slots: 2, mean-gap: 1s, mean-run: 3m, run-times: fixed, overestimate: 12}, sites: [
      {name: s1, slots: 2, boot-time: 3m, scheduler: {policy: fcfs}, workload: {overestimate: 12, model: poisson, jobs: 3, slots: 1, mean-gap: 8m, mean-run: 10m}}]}
  - {name: b, site-selection: {policy: best-fit}, peer-selection: {policy: cheapest}, admission: {policy: quota, deny: eve}, max-request-slots: 8, sites: [
      {name: s1, slots: 8, boot-time: 1s, bandwidth: 1GB/s, deploy-failure: 100%, scheduler: {policy: conservative}, provisioning: {policy: fixed-share, share: 100%}, workload: {model: lublin, jobs: 5, mean-gap: 10m}, preemption: true, absent: true},
      {name: s2, slots: 1, boot-time: 30s, slot-type: {speed: 3, memory: 4GB}, image-cache: 5GB, scheduler: {policy: easy}, provisioning: {policy: fixed-share, share: 25%, horizon: 30m}, workload: {overestimate: 3, model: bag-of-tasks, tasks: 4, jobs: 4, slots: 1, mean-gap: 1s, mean-run: 10m}}]}
peering:
  - {topology: ring, max-slots: 8}
  - {topology: ring, max-slots: 2}
script:
  - {at: 14m, request: {name: rush1, grid: a, slots: 6, duration: 60m, run-time: 6m, placement: single-grid}}
  - {at: 14m22.527s, request: {name: rush2, grid: b, slots: 1, duration: 120m}}
  - {at: 14m22.527s, request: {name: rush3, grid: a, slots: 6, duration: 240m, run-time: 34m}}
  - {at: 14m22.666s, request: {name: rush4, grid: a, slots: 1, duration: 120m}}
  - {at: 14m36.987s, request: {name: rush5, grid: b, slots: 2, duration: 30m, run-time: 10m}}
  - {at: 14m36.987s, request: {name: rush6, grid: b, slots: 4, duration: 240m, run-time: 25m}}
  - {at: 15m18.701s, request: {name: rush7, grid: b, slots: 2, duration: 60m, run-time: 18m, placement: anywhere, max-wait: 1m, services: [{name: web, deploy-time: 1s}], needs: {cores: 4}}}
  - {at: 15m18.752s, request: {name: rush8, grid: a, slots: 4, duration: 120m}}
  - {at: 15m18.752s, request: {name: rush9, grid: b, slots: 2, min-slots: 1, duration: 120m, run-time: 14m}}
  - {at: 15m18.9s, request: {name: rush10, grid: b, slots: 4, duration: 30m, run-time: 3m}}
  - {at: 15m18.9s, request: {name: rush11, grid: b, slots: 4, min-slots: 4, duration: 240m, run-time: 78m, retries: 0, user: bob}}
  - {at: 15m19.067s, request: {name: rush12, grid: b, slots: 4, duration: 30m, run-time: 10m, placement: single-grid}}
  - {at: 16m17.399s, request: {name: rush13, grid: b, slots: 2, duration: 240m, run-time: 32m}}
  - {at: 16m55.787s, request: {name: rush14, grid: a, slots: 2, duration: 120m, run-time: 4m, placement: single-grid}}
  - {at: 1h2m, request: {name: r1, grid: b, slots: 2, duration: unlimited, max-wait: 5s}}
  - {at: 1h2m0.044s, resize: {request: r1, slots: 3}}
  - {at: 1h2m0.059s, extend: {request: r1, by: 10m}}
  - {at: 1h2m1.843s, resize: {request: r1, slots: 2}}
  - {at: 1h2m7.411s, resize: {request: r1, slots: 3}}
  - {at: 1h2m16.77s, extend: {request: r1, by: 10m}}
  - {at: 1h4m3.164s, resize: {request: r1, slots: 4}}
  - {at: 1h4m3.164s, request: {name: r2, grid: a, slots: 2, duration: 600, placement: single-site, max-wait: 0s, retries: 1, user: bob, max-price: 0.6}}
  - {at: 1h4m3.164s, extend: {request: r2, by: 1h}}
  - {at: 1h4m3.164s, extend: {request: r2, by: 1s}}
  - {at: 1h4m3.36s, extend: {request: r2, by: 1s}}
  - {at: 1h4m3.418s, resize: {request: r2, slots: 2}}
  - {at: 1h4m4.415s, resize: {request: r2, slots: 2}}
  - {at: 1h4m5.634s, extend: {request: r2, by: 1s}}
  - {at: 1h7m39.578s, resize: {request: r2, slots: 2}}
  - {at: 1h14m36.428s, resize: {request: r2, slots: 1}}
