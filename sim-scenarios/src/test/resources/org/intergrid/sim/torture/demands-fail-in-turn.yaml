name: torture-5072
seed: 5072
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
network: {between-grids: 1ms, duplicates: 50%}
grids:
  - {name: a, site-selection: {policy: random}, peer-selection: {policy: random}, sites: [
      {name: s1, slots: 4, boot-time: 3m, scheduler: {policy: conservative}},
      {name: s2, slots: 2, scheduler: {policy: fcfs}, provisioning: {policy: fixed-share, share: 100%, horizon: 30m}, queue-order: {policy: first-come}, workload: {model: poisson, jobs: 3, slots: 1, mean-gap: 2m, mean-run: 3m}, preemption: true},
      {name: s3, slots: 12, scheduler: {policy: easy}, provisioning: {policy: fixed-share, share: 50%}, queue-order: {policy: shortest-first}, workload: {overestimate: 1.5, model: poisson, jobs: 13, slots: 2, mean-gap: 8m, mean-run: 3m, users: 3, submit-to: [short]}, overflow-after: 1m, preemption: true}]}
  - {name: b, queue-order: {policy: reciprocity}, peer-selection: {policy: random}, budget: 1, workload: {overestimate: 4, model: bag-of-tasks, tasks: 4, jobs: 10, slots: 10, mean-gap: 2m, mean-run: 10m, placement: single-grid, user: ann, checkpoint: {every: 20m, overhead: 10s}}, sites: [
      {name: s1, slots: 2, boot-time: 1s, scheduler: {policy: conservative}, provisioning: none, workload: {overestimate: 1.5, model: poisson, jobs: 7, slots: 1, mean-gap: 8m, mean-run: 2s, submit-to: [short,batch]}, overflow-after: 1m},
      {name: s2, slots: 16, boot-time: 3m, image-cache: 5GB, boot-failure: 50%, scheduler: {policy: fcfs}, provisioning: {policy: fixed-share, share: 100%, horizon: 1d}}]}
peering:
  - {between: [b, a], price: 1}
  - {borrower: a, lender: b, price: {min: 0.5, max: 4}}
script:
  - {at: 5m39.406s, fail: {site: a/s3, for: 2m}}
  - {at: 6m23.419s, fail: {site: a/s2, for: 1s}}
  - {at: 33m, request: {name: r3, grid: a, slots: 4, min-slots: 4, duration: 1800, run-time: 1497, deadline: 1h33m0.065s, placement: single-grid, retries: 6, user: ann, services: [{name: web, deploy-time: 1s}], checkpoint: {every: 7s, overhead: 10s}}}
  - {at: 41m, request: {name: r1, grid: b, slots: 8, duration: 300, deadline: 1h44m26.827s, placement: anywhere, image: large, services: [{name: web, deploy-time: 1m}], checkpoint: {every: 1m}}}
  - {at: 41m1.888s, fail: {site: a/s3, for: 1m}}
  - {at: 44m41.492s, request: {name: r2, grid: a, slots: 12, min-slots: 4, duration: 1, run-time: 1, placement: single-grid, retries: 6, services: [{name: web, deploy-time: 1m, awaited: true}], checkpoint: {every: 20m}}}
  - {at: 44m41.908s, resize: {request: r2, slots: 9}}
  - {at: 58m57.845s, fail: {site: b/s1, for: 2m}}
