name: torture-507303
seed: 507303
max-hops: 1
until: 40m
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
brokers: {peers: [a, b, c, d]}
network: {}
grids:
  - {name: a, peer-selection: {policy: cheapest}, workload: {model: lublin, jobs: 5, mean-gap: 10m, placement: single-site, retries: 1, services: [{name: web}]}, sites: [
      {name: s1, slots: 4, fetch-failure: 100%, failures: {mean-time-between: 1h, mean-repair: 10s}, provisioning: {policy: on-request, horizon: 1h}, workload: {model: poisson, jobs: 6, slots: 3, mean-gap: 8m, mean-run: 2s, run-times: fixed}, overflow-after: 0s},
      {name: s2, slots: 8, provisioning: {policy: free-windows, period: 30m}},
      {name: s3, slots: 8, bandwidth: 10MB/s, boot-failure: 50%, scheduler: {policy: conservative}, provisioning: {policy: free-windows, period: 30m, horizon: 4h}, workload: {overestimate: 4, model: poisson, jobs: 14, slots: 1, mean-gap: 2m, mean-run: 3m}}]}
  - {name: b, site-selection: {policy: best-fit}, peer-selection: {policy: ranked}, pricing: {policy: flat}, workload: {overestimate: 4, model: poisson, jobs: 14, slots: 5, mean-gap: 1s, mean-run: 2s, retries: 6, services: [{name: web, deploy-time: 1m, awaited: true}]}, sites: []}
  - {name: c, site-selection: {policy: random}, peer-selection: {policy: random}, pricing: {policy: load}, max-request-slots: 4, sites: [
      {name: s1, slots: 4, workload: {overestimate: 4, model: bag-of-tasks, tasks: 4, jobs: 12, slots: 1, mean-gap: 1s, mean-run: 2s}, max-wait: 10m},
      {name: s2, slots: 16, slot-type: {cores: 8, memory: 4GB, architecture: arm}, scheduler: {policy: easy}, provisioning: none, workload: {overestimate: 4, model: bag-of-tasks, tasks: 4, jobs: 9, slots: 15, mean-gap: 2m, mean-run: 3m}, overflow-after: 10m},
      {name: s3, slots: 8, slot-type: {speed: 0.5, cores: 8, memory: 4GB}, scheduler: {policy: fcfs}}]}
  - {name: d, site-selection: {policy: best-fit}, sites: []}
peering:
  - {links: [[a, b], [a, c]]}
script:
  - {at: 18m, request: {name: r6, grid: c, slots: 12, min-slots: 5, duration: 3600, placement: anywhere}}
  - {at: 18m, resize: {request: r6, slots: 3}}
  - {at: 18m16.61s, resize: {request: r6, slots: 4}}
  - {at: 18m19.302s, resize: {request: r6, slots: 21}}
  - {at: 18m23.147s, request: {name: r7, grid: b, slots: 3, duration: 3600, services: [{name: web, deploy-time: 1s}]}}
  - {at: 55m, request: {name: r1, grid: a, slots: 8, duration: 20, run-time: 20, retries: 6}}
  - {at: 55m, extend: {request: r1, by: 10m}}
  - {at: 55m, resize: {request: r1, slots: 10}}
  - {at: 55m, resize: {request: r1, slots: 7}}
  - {at: 55m1.801s, extend: {request: r1, by: 1s}}
  - {at: 55m3.022s, resize: {request: r1, slots: 3}}
  - {at: 58m, request: {name: r8, grid: d, slots: 8, duration: 20, run-time: 1, placement: single-grid, max-wait: 2h}}
  - {at: 58m, extend: {request: r8, by: 1s}}
  - {at: 59m, request: {name: r3, grid: b, slots: 12, duration: 600, placement: anywhere, retries: 1}}
  - {at: 59m12.277s, resize: {request: r3, slots: 17}}
  - {at: 59m13.703s, request: {name: r5, grid: c, slots: 2, min-slots: 1, duration: 1, max-wait: 2h}}
  - {at: 59m16.855s, resize: {request: r8, slots: 2}}
  - {at: 1h3m47.85s, extend: {request: r1, by: 1h}}
  - {at: 1h3m47.959s, request: {name: r2, grid: d, slots: 12, duration: 3600, max-wait: 2h, image: large}}
  - {at: 1h5m10.969s, end-contract: {topology: random, degree: 2}}
  - {at: 1h9m57.618s, request: {name: r4, grid: a, slots: 4, duration: unlimited, deadline: 2h11m32.049s, retries: 0, user: bob}}
  - {at: 1h13m29.694s, resize: {request: r1, slots: 5}}
  - {at: 47m, delay: {kind: assertion, count: 1, for: 10m, by: 300ms}}
  - {at: 51m, delay: {kind: notice, from: d, count: 2, for: 1h, by: 300ms}}
  - {at: 3m, delay: {kind: quote, count: 5, for: 10m, by: 20m}}
  - {at: 22m, delay: {kind: report, count: 1, for: 1h, by: 1m}}
  - {at: 20m, delay: {kind: withdraw-job, from: d, count: 1, for: 1h, by: 20m}}
