name: torture-501622
seed: 501622
max-hops: 3
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
network: {between-grids: 50ms}
grids:
  - {name: a, queue-order: {policy: shortest-predicted}, site-selection: {policy: fastest}, peer-selection: {policy: cheapest}, sites: [
      {name: s1, slots: 2, boot-time: 1s, slot-type: {speed: 1.5, cores: 8, memory: 64GB}, image-cache: 1GB, scheduler: {policy: conservative}, provisioning: {policy: fixed-share, share: 50%, horizon: 1d}},
      {name: s2, slots: 16, slot-type: {speed: 1.5, cores: 2}, provisioning: none}]}
  - {name: b, workload: {model: bag-of-tasks, tasks: 4, jobs: 13, slots: 2, mean-gap: 1s, mean-run: 10m, overestimate: 3, placement: anywhere, max-wait: 1m, retries: 6, min-slots: 1, users: 2, deadline-factor: 3}, sites: [
      {name: s1, slots: 4, boot-time: 30s, slot-type: {speed: 1.5, architecture: arm, labels: [gpu]}, image-cache: 1GB, scheduler: {policy: conservative}, provisioning: {policy: free-windows, period: 10m}, queue-order: {policy: shortest-first}, workload: {model: bag-of-tasks, tasks: 4, jobs: 4, slots: 4, mean-gap: 2m, mean-run: 3m, overestimate: 6, users: 4}, overflow-after: 10m}]}
  - {name: c, queue-order: {policy: reciprocity}, site-selection: {policy: random}, peer-selection: {policy: ranked}, sites: [
      {name: s1, slots: 2, boot-time: 3m, image-cache: 5GB, fetch-failure: 100%, provisioning: {policy: fixed-share, share: 100%}}]}
  - {name: d, site-selection: {policy: least-loaded}, workload: {model: poisson, jobs: 5, slots: 8, mean-gap: 1s, mean-run: 3m, overestimate: 12, retries: 1, image: small, budget: 5, users: 3}, sites: [
      {name: s1, slots: 4, boot-time: 3m, slot-type: {speed: 1.5, cores: 8}, image-cache: 1GB, provisioning: {policy: free-windows, period: 10m, horizon: 4h}},
      {name: s2, slots: 8, slot-type: {cores: 2, memory: 4GB, architecture: x86}, image-cache: 1GB, scheduler: {policy: fcfs}, provisioning: {policy: fixed-share, share: 50%, horizon: 1d}},
      {name: s3, slots: 16, boot-time: 30s, scheduler: {policy: fcfs}, provisioning: {policy: fixed-share, share: 100%}}]}
clouds:
  - {name: metered, slots: 19, price: 0.37, boot-time: 1s, failures: {mean-time-between: 1h, mean-repair: 1m}, borrowers: a, billing: 7s}
peering:
  - {borrower: a, lender: c, price: {min: 0.5, max: 4}}
  - {topology: mesh, max-slots: 8}
script:
  - {at: 18m, request: {name: rush1, grid: d, slots: 2, duration: 240m, run-time: 24m, placement: anywhere}}
  - {at: 18m42.663s, request: {name: rush2, grid: c, slots: 8, duration: 240m, run-time: 38m, placement: anywhere}}
  - {at: 19m21.002s, request: {name: rush3, grid: b, slots: 6, duration: 240m, placement: anywhere}}
  - {at: 19m25.641s, request: {name: rush4, grid: c, slots: 6, duration: 30m, run-time: 7m}}
  - {at: 19m32.014s, request: {name: rush5, grid: a, slots: 1, duration: 30m, run-time: 2m, placement: single-grid}}
  - {at: 19m32.026s, request: {name: rush6, grid: c, slots: 2, duration: 240m, run-time: 31m}}
  - {at: 19m42.013s, request: {name: rush7, grid: c, slots: 2, duration: 60m, run-time: 9m, placement: anywhere}}
  - {at: 19m42.17s, request: {name: rush8, grid: c, slots: 2, duration: 120m, run-time: 35m, placement: anywhere}}
  - {at: 19m42.294s, request: {name: rush9, grid: d, slots: 1, duration: 60m, run-time: 20m, placement: anywhere}}
  - {at: 19m42.391s, request: {name: rush10, grid: a, slots: 2, duration: 60m, run-time: 1m}}
  - {at: 19m42.469s, request: {name: rush11, grid: d, slots: 2, duration: 30m, run-time: 10m}}
  - {at: 54m, request: {name: r2, grid: d, slots: 2, tasks: [{count: 11, duration: 4m}, 15m], scaling: {policy: backlog, max-slots: 4}, services: [{name: web, deploy-time: 1s}], max-price: 2}}
  - {at: 54m2.251s, request: {name: r3, grid: b, slots: 4, min-slots: 2, duration: 3600, max-wait: 2h, user: ann}}
  - {at: 1h27m, request: {name: r1, grid: c, slots: 12, tasks: [{count: 10, duration: 4m}, 1s], scaling: {policy: fixed}}}
  - {at: 1h27m30.363s, resize: {request: r1, slots: 24}}
  - {at: 1h29m, join: {site: d/s3}}
  - {at: 1h56m58.277s, resize: {request: r1, slots: 24}}
