name: torture-500613
seed: 500613
max-hops: 2
until: 3h
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
network: {loss: 10%, jitter: 20ms}
grids:
  - {name: a, pricing: {policy: flat}, sites: [
      {name: s1, slots: 4, boot-time: 1s, fetch-failure: 20%, scheduler: {policy: fcfs}, provisioning: {policy: estimates, period: 1h, share: 50%}}]}
  - {name: b, site-selection: {policy: earliest}, workload: {model: poisson, jobs: 9, slots: 8, mean-gap: 1s, mean-run: 2s, overestimate: 6, placement: single-grid, retries: 0, user: bob, image: large, budget: 0.5}, sites: [
      {name: s1, slots: 2, slot-type: {speed: 1.5, memory: 4GB, architecture: x86}, deploy-failure: 100%},
      {name: s2, slots: 8, bandwidth: 10MB/s, provisioning: {policy: estimates}},
      {name: s3, slots: 4, image-cache: 1GB, scheduler: {policy: conservative}, provisioning: {policy: free-windows, period: 10m, horizon: 1h}, workload: {overestimate: 1.5, model: poisson, jobs: 11, slots: 1, mean-gap: 8m, mean-run: 3m}, overflow-after: 10m}]}
  - {name: c, peer-selection: {policy: random}, pricing: {policy: load}, workload: {model: lublin, jobs: 2, mean-gap: 10m, placement: anywhere, min-slots: 50%}, sites: [
      {name: s1, slots: 8, slot-type: {memory: 64GB}, image-cache: 5GB, provisioning: {policy: fixed-share, share: 100%, horizon: 1d}, workload: {overestimate: 12, model: poisson, jobs: 13, slots: 4, mean-gap: 1s, mean-run: 2s}},
      {name: s2, slots: 8, boot-time: 3m, slot-type: {speed: 3, cores: 2, memory: 4GB}, scheduler: {policy: easy}, workload: {model: bag-of-tasks, tasks: 4, jobs: 3, slots: 2, mean-gap: 8m, mean-run: 10m, run-times: fixed, overestimate: 6}, overflow-after: 0s},
      {name: s3, slots: 16, slot-type: {cores: 2, labels: [gpu]}, bandwidth: 10MB/s, failures: {mean-time-between: 1h, mean-repair: 10s, slots: 8}, scheduler: {policy: easy}, provisioning: {policy: fixed-share, share: 100%}, workload: {model: poisson, jobs: 13, slots: 1, mean-gap: 1s, mean-run: 2s, overestimate: 3}}]}
  - {name: d, site-selection: {policy: least-loaded}, workload: {model: poisson, jobs: 11, slots: 1, mean-gap: 2m, mean-run: 3m, overestimate: 3, placement: single-site, max-wait: 5s, user: eve, image: small, services: [{name: web, deploy-time: 1s}]}, sites: [
      {name: s1, slots: 2, boot-time: 30s, bandwidth: 1GB/s, deploy-failure: 100%, provisioning: {policy: estimates, period: 1h}, workload: {model: poisson, jobs: 4, slots: 1, mean-gap: 2m, mean-run: 3m, run-times: fixed}, preemption: true},
      {name: s2, slots: 4, slot-type: {cores: 8, architecture: arm}, image-cache: 5GB, boot-failure: 20%, scheduler: {policy: easy}, provisioning: {policy: estimates, period: 20m}, workload: {overestimate: 6, model: poisson, jobs: 12, slots: 3, mean-gap: 1s, mean-run: 10m, run-times: fixed}, overflow-after: 0s, preemption: true}]}
peering:
  - {topology: random, degree: 1, price: {min: 0.5, max: 4}}
  - {links: [[d, b], [d, b]], max-slots: 6, price: {min: 0.5, max: 4}}
script:
  - {at: 13m, request: {name: r3, grid: a, slots: 4, tasks: [{count: 12, duration: 4m}, 1s], max-wait: 0s, retries: 6, image: large, services: [{name: web}]}}
  - {at: 13m0.137s, resize: {request: r3, slots: 7}}
  - {at: 21m, request: {name: r1, grid: d, slots: 3, min-slots: 2, tasks: [{count: 4, duration: 5s}, 15m], scaling: {policy: backlog, max-slots: 12}, start-at: 23m19.921s, placement: single-grid}}
  - {at: 21m0.148s, extend: {request: r1, by: 10m}}
  - {at: 21m0.175s, resize: {request: r1, slots: 2}}
  - {at: 21m5.228s, resize: {request: r1, slots: 4}}
  - {at: 21m16.358s, request: {name: r2, grid: a, slots: 20, duration: 3600, user: bob, image: large}}
  - {at: 21m16.358s, resize: {request: r2, slots: 33}}
  - {at: 23m18.927s, resize: {request: r2, slots: 16}}
  - {at: 23m18.927s, request: {name: r4, grid: c, slots: 6, min-slots: 5, duration: 20, placement: anywhere, user: ann}}
  - {at: 26m, request: {name: rush1, grid: b, slots: 4, duration: 60m, run-time: 8m}}
  - {at: 26m, request: {name: rush2, grid: c, slots: 4, duration: 240m, run-time: 45m, placement: single-grid}}
  - {at: 26m, request: {name: rush3, grid: d, slots: 2, min-slots: 2, duration: 240m, run-time: 19m, placement: single-grid, user: eve, image: small, services: [{name: web}]}}
  - {at: 26m, request: {name: rush4, grid: c, slots: 4, duration: 120m, run-time: 15m}}
  - {at: 26m0.109s, request: {name: rush5, grid: b, slots: 8, duration: 240m, run-time: 31m, placement: anywhere, user: ann, image: large}}
  - {at: 26m0.109s, request: {name: rush6, grid: a, slots: 1, duration: 60m, run-time: 13m}}
  - {at: 26m48.679s, request: {name: rush7, grid: a, slots: 1, duration: 30m, placement: anywhere}}
  - {at: 39m24.839s, resize: {request: r2, slots: 19}}
  - {at: 42m, request: {name: r5, grid: d, slots: 12, min-slots: 6, duration: 300, run-time: 87, placement: single-grid, max-wait: 20m}}
  - {at: 42m, destroy: {request: r5}}
  - {at: 1h25m, cut: {between: [a, b], for: 1m}}
  - {at: 1h26m, cut: {between: [b, c], for: 3s}}
