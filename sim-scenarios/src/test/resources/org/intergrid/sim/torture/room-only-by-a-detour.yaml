name: torture-506051
seed: 506051
max-hops: 3
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
network: {between-grids: 200ms}
grids:
  - {name: a, site-selection: {policy: least-loaded}, peer-selection: {policy: earliest}, pricing: {policy: flat}, workload: {model: lublin, jobs: 6, mean-gap: 10m, user: eve}, sites: [
      {name: s1, slots: 1, bandwidth: 10MB/s, scheduler: {policy: fcfs}, provisioning: {policy: free-windows, period: 30m, horizon: 1h}, workload: {overestimate: 4, model: poisson, jobs: 6, slots: 1, mean-gap: 1s, mean-run: 10m}, overflow-after: 1m, preemption: true}]}
  - {name: b, workload: {model: poisson, jobs: 14, slots: 12, mean-gap: 1s, mean-run: 10m, placement: single-grid, max-wait: 20m, user: eve, image: small}, sites: [
      {name: s1, slots: 4, failures: {mean-time-between: 4h, mean-repair: 10s, slots: 2}, scheduler: {policy: conservative}, provisioning: none},
      {name: s2, slots: 12, boot-time: 30s, deploy-failure: 100%, provisioning: {policy: fixed-share, share: 25%}, workload: {overestimate: 1.5, model: lublin, jobs: 2, mean-gap: 10m}},
      {name: s3, slots: 2, scheduler: {policy: fcfs}, provisioning: {policy: fixed-share, share: 25%, horizon: 1d}, workload: {overestimate: 1.5, model: bag-of-tasks, tasks: 4, jobs: 6, slots: 2, mean-gap: 8m, mean-run: 2s}, preemption: true}]}
  - {name: c, peer-selection: {policy: earliest}, max-request-duration: 1h, sites: [
      {name: s1, slots: 8, provisioning: none},
      {name: s2, slots: 1, bandwidth: 1GB/s, scheduler: {policy: conservative}, provisioning: {policy: estimates, horizon: 1h}},
      {name: s3, slots: 8, slot-type: {speed: 1.5, cores: 8}, scheduler: {policy: easy}, provisioning: none, workload: {model: poisson, jobs: 10, slots: 4, mean-gap: 8m, mean-run: 3m}}]}
  - {name: d, peer-selection: {policy: random}, max-request-duration: 1h, workload: {model: poisson, jobs: 9, slots: 8, mean-gap: 1s, mean-run: 2s, placement: anywhere, user: ann}, sites: [
      {name: s1, slots: 4, boot-time: 3m, scheduler: {policy: conservative}, provisioning: none, workload: {model: poisson, jobs: 11, slots: 4, mean-gap: 2m, mean-run: 10m, run-times: fixed}, overflow-after: 10m, preemption: true},
      {name: s2, slots: 16, slot-type: {}, image-cache: 5GB, workload: {overestimate: 4, model: lublin, jobs: 3, mean-gap: 10m}, overflow-after: 0s, preemption: true},
      {name: s3, slots: 16, boot-time: 1s, bandwidth: 1GB/s, failures: {mean-time-between: 4h, mean-repair: 10s, slots: 2}, scheduler: {policy: conservative}, provisioning: {policy: fixed-share, share: 100%, horizon: 2h}}]}
peering:
  - {links: [[b, d], [c, d]], max-slots: 4}
script:
  - {at: 21m, end-contract: {topology: ring}}
  - {at: 25m, request: {name: r1, grid: b, slots: 8, tasks: [{count: 11, duration: 4m}, 15m], scaling: {policy: backlog, max-slots: 4}, retries: 0, user: ann}}
  - {at: 25m4.356s, resize: {request: r1, slots: 15}}
  - {at: 25m4.356s, request: {name: r4, grid: a, slots: 2, duration: 1, start-at: 25m15.511s, deadline: 1h28m38.75s, max-wait: 2h, needs: {speed: 2, architecture: x86}}}
  - {at: 25m4.356s, cut: {between: [b, a], for: 3s}}
  - {at: 25m4.481s, contract: {links: [[a, d], [b, a]], max-slots: 8}}
  - {at: 25m5.981s, extend: {request: r4, by: 1s}}
  - {at: 25m7.65s, join: {site: d/s3}}
  - {at: 25m9.011s, request: {name: r3, grid: c, slots: 3, min-slots: 2, tasks: [{count: 13, duration: 4m}, 15m], scaling: {policy: fixed}, placement: anywhere, max-wait: 0s, retries: 1}}
  - {at: 25m17.495s, resize: {request: r4, slots: 1}}
  - {at: 25m18.19s, request: {name: r2, grid: b, slots: 8, duration: 1, placement: anywhere, retries: 0, image: small}}
  - {at: 26m43.324s, outage: {gateway: a, for: 2h}}
  - {at: 49m, outage: {gateway: b, for: 1m}}
