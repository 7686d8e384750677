name: torture-500105
seed: 500105
max-hops: 3
until: 3h
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
brokers: {selection: random, wall-time: 10m, retries: 0}
network: {}
grids:
  - {name: a, workload: {model: lublin, jobs: 5, mean-gap: 10m, max-wait: 1m, image: large}, sites: [
      {name: s1, slots: 4, bandwidth: 10MB/s, image-cache: 1GB, failures: {mean-time-between: 4h, mean-repair: 10s, slots: 2}, workload: {model: poisson, jobs: 4, slots: 4, mean-gap: 2m, mean-run: 2s, run-times: fixed}},
      {name: s2, slots: 2, slot-type: {speed: 1.5, labels: [gpu]}, scheduler: {policy: conservative}, provisioning: none},
      {name: s3, slots: 16, boot-time: 1s, slot-type: {speed: 3, cores: 8, labels: [gpu]}, boot-failure: 20%, scheduler: {policy: easy}, provisioning: none, workload: {model: bag-of-tasks, tasks: 4, jobs: 5, slots: 14, mean-gap: 8m, mean-run: 10m, run-times: fixed}, overflow-after: 1m}]}
  - {name: b, site-selection: {policy: least-loaded}, peer-selection: {policy: ranked}, sites: [
      {name: s1, slots: 4, boot-time: 3m, slot-type: {labels: [gpu]}, fetch-failure: 20%, scheduler: {policy: fcfs}, provisioning: {policy: free-windows, period: 30m, horizon: 4h}}]}
  - {name: c, count: 2, peer-selection: {policy: earliest}, budget: 20, workload: {model: bag-of-tasks, tasks: 4, jobs: 10, slots: 1, mean-gap: 2m, mean-run: 3m, run-times: fixed, user: bob, budget: 0.5}, sites: [
      {name: s1, slots: 4, boot-time: 1s, provisioning: {policy: fixed-share, share: 25%}, workload: {overestimate: 1.5, model: poisson, jobs: 11, slots: 3, mean-gap: 8m, mean-run: 10m}}]}
  - {name: d, site-selection: {policy: least-loaded}, workload: {model: poisson, jobs: 7, slots: 11, mean-gap: 1s, mean-run: 10m, run-times: fixed, user: ann, image: small, min-slots: 50%}, sites: [
      {name: s1, slots: 8, bandwidth: 10MB/s, scheduler: {policy: easy}, provisioning: {policy: estimates, period: 1h}},
      {name: s2, slots: 12, bandwidth: 10MB/s, failures: {mean-time-between: 1h, mean-repair: 10s, slots: 9}, scheduler: {policy: conservative}, provisioning: {policy: estimates, period: 20m, horizon: 1h}, workload: {model: bag-of-tasks, tasks: 4, jobs: 3, slots: 6, mean-gap: 8m, mean-run: 2s}, overflow-after: 10m, preemption: true},
      {name: s3, slots: 16, boot-time: 1s, deploy-failure: 100%, scheduler: {policy: fcfs}, provisioning: {policy: fixed-share, share: 25%}}]}
clouds:
  - {name: cloud, slots: 24, max-slots: 2, price: 3, borrowers: a}
peering:
  - {links: [[d, b], [d, a]]}
script:
  - {at: 5m, cut: {between: [a, c-2], for: 2h}}
  - {at: 7m, request: {name: r3, grid: a, slots: 20, min-slots: 12, duration: 600, deadline: 1h7m0.19s, placement: anywhere, max-wait: 1m}}
  - {at: 7m7.965s, cut: {between: [c-2, a], for: 300ms}}
  - {at: 13m, cut: {between: [d, b], for: 20m}}
  - {at: 15m, job: {name: j1, grid: a, jdl: '[Executable = "work"; CpuNumber = 3; Rank = other.GlueCEStateFreeCPUs]', run-time: 4m}}
  - {at: 34m, cut: {between: [c-2, d], for: 300ms}}
  - {at: 47m, request: {name: r2, grid: c-2, slots: 4, duration: 1800, max-wait: 0s, user: bob}}
  - {at: 1h28m, request: {name: r1, grid: d, slots: 4, duration: 1800, run-time: 536, placement: single-site, max-wait: 2h}}
  - {at: 1h28m0.123s, resize: {request: r1, slots: 7}}
  - {at: 1h28m0.2s, outage: {gateway: d, for: 2h}}
  - {at: 1h28m41.717s, resize: {request: r1, slots: 1}}
