name: torture-509281
seed: 509281
max-hops: 2
ask-peers-after: 5s
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
network: {}
grids:
  - {name: a, peer-selection: {policy: cheapest}, pricing: {policy: flat}, max-hops: 0, workload: {resources: [{nodes: 3, memory-per-node: 3GB}, {nodes: 2, memory-per-node: 1GB, memory-per-core: 5GB, exclusive: true}], model: poisson, jobs: 9, slots: 9, mean-gap: 8m, mean-run: 2s, placement: single-grid, max-wait: 2h, retries: 1, checkpoint: {every: 1m}}, sites: [
      {name: s1, slots: 2, boot-time: 1s, bandwidth: 10MB/s, provisioning: {policy: on-request}, nodes: [{names: 'k0n[1-2]', cores: 1, memory: 8GB, gpus: 1}], slot-type: {}, scheduler: slurm, slurm: {partitions: [{name: batch, guests: true, max-time: 10m, tier: 0, job-factor: 0, qos: high, billing: {cores: 0.3, memory: 0.1, gpus: 2}}, {name: short, guests: true, nodes: k0n1, max-time: 2h, tier: 0, billing: {cores: 0.3, memory: 0.1, gpus: 2}}], priority: {age: 1000, fair-share: 5000, job-size: 2000}, main: {interval: 5m, batch-delay: 20s}, backfill: {interval: 2s, resolution: 1s, max-starts: 1}, accounts: [{name: science, shares: 0, default-qos: high, max-jobs: 2, users: [user-1]}, {name: physics, shares: parent, parent: science, users: [user-2, {name: user-3, shares: 4, usage: 2}]}, {name: root, max-jobs: 2}], qos: [{name: normal, priority: 1, per-user: {}, per-account: {cores: 4, gpus: 2, nodes: 2}}, {name: high, priority: 3, per-account: {jobs: 3, memory: 12GB}, flags: over-partition-qos}]}},
      {name: s2, slots: 16, boot-time: 3m, fetch-failure: 20%, scheduler: slurm, provisioning: {policy: estimates}, workload: {overestimate: 4, resources: [{nodes: 1, memory-per-node: 3GB, gpus-per-node: 1}], model: poisson, jobs: 3, slots: 3, mean-gap: 1s, mean-run: 3m}, nodes: [{names: 'k0n[1-4]', cores: 2, gpus: 1, features: [ib], weight: 0}, {names: 'k1n[1-2]', cores: 3, memory: 8GB, gpus: 2, weight: 5}, {names: 'k2n[1-1]', cores: 2, memory: 4GB, features: [ib,gpu], weight: 0}], slot-type: {}, slurm: {main: {depth: 0}, backfill: {}, accounts: [{name: science, shares: 0, users: [user-1]}, {name: physics, default-qos: high, total: {jobs: 3, cores: 8, memory: 12GB}, parent: science, users: [user-2, {name: user-3, shares: 4, usage: 2}]}, {name: root, shares: 3, total: {}}], qos: [{name: normal, priority: 7, per-user: {jobs: 3, cores: 4}, flags: over-partition-qos}, {name: high, priority: 3, per-account: {jobs: 3, gpus: 2, nodes: 4}}]}},
      {name: s3, slots: 8, boot-time: 30s, image-cache: 5GB, failures: {mean-time-between: 4h, mean-repair: 10m}, scheduler: {policy: easy}, nodes: [{names: 'k0n[1-1]', cores: 3, gpus: 2}, {names: 'k1n[1-1]', cores: 4, memory: 8GB, gpus: 2, features: [gpu], weight: 0}, {names: 'k2n[1-1]', cores: 1, memory: 64GB, features: [gpu]}], slot-type: {speed: 3}, provisioning: {policy: estimates}}]}
  - {name: b, pricing: {policy: flat}, admission: {policy: open}, workload: {overestimate: 1.5, model: lublin, jobs: 6, mean-gap: 10m, placement: anywhere, user: bob, checkpoint: {every: 1m, overhead: 3s}}, sites: [
      {name: s1, slots: 4, slot-type: {speed: 1.5, architecture: x86}, provisioning: {policy: fixed-share, share: 50%, horizon: 2h}, workload: {overestimate: 1.5, resources: [{nodes: 2}, {total-gpus: 3, all-memory: true}, {total-memory: 11GB}, {nodes: 1, all-memory: true}], model: lublin, jobs: 6, mean-gap: 10m, submit-to: [short,batch]}, overflow-after: 0s, preemption: true},
      {name: s2, slots: 2, boot-time: 30s, fetch-failure: 100%, provisioning: {policy: fixed-share, share: 100%}, workload: {model: poisson, jobs: 10, slots: 1, mean-gap: 2m, mean-run: 3m, heterogeneous: 100%}},
      {name: s3, slots: 1, provisioning: {policy: estimates}, workload: {overestimate: 1.5, model: poisson, jobs: 9, slots: 1, mean-gap: 1s, mean-run: 2s, run-times: fixed}, overflow-after: 10m, preemption: true, nodes: [{names: 'k0n[1-1]', cores: 1, memory: 8GB, gpus: 2, features: [gpu]}], slot-type: {speed: 0.5}, scheduler: slurm, slurm: {priority: {age: 1000, fair-share: 5000, qos: 1000, algorithm: classic}, backfill: {interval: 2m, resolution: 1s}, accounts: [{name: science, total: {}, users: [user-1]}, {name: physics, shares: 0, parent: science, users: [user-2, {name: user-3, shares: 4, usage: 2}]}, {name: root, shares: 0}], qos: [{name: normal, priority: 6, total: {memory: 12GB, gpus: 2}, per-user: {jobs: 2, nodes: 4}, per-account: {cores: 4, nodes: 4}, per-job: {"cores":4}}, {name: high, priority: 7}]}}]}
  - {name: c, site-selection: {policy: least-loaded}, peer-selection: {policy: learning}, sites: []}
  - {name: d, count: 2, site-selection: {policy: least-loaded}, peer-selection: {policy: learning}, max-request-duration: 20m, sites: [
      {name: s1, slots: 8, boot-time: 30s, slot-type: {cores: 8}, scheduler: {policy: fcfs}, provisioning: {policy: estimates}, workload: {resources: [{}, {nodes: 1, total-gpus: 2}, {total-memory: 3GB}, {all-memory: true}], model: poisson, jobs: 8, slots: 8, mean-gap: 1s, mean-run: 3m}, overflow-after: 10m}]}
peering:
  - {topology: random, degree: 1}
  - {topology: random, degree: 1, max-slots: 6, price: 1}
script:
  - {at: 8m, request: {name: r1, grid: d-1, slots: 8, duration: unlimited, placement: anywhere, services: [{name: web, deploy-time: 1s}]}}
  - {at: 1h19m, fail: {site: b/s2, for: 300ms}}
  - {at: 1h20m9.34s, fail: {site: a/s1, for: 1s}}
  - {at: 2h8m18.956s, destroy: {request: r1}}
  - {at: 2h8m18.988s, join: {site: d-1/s1}}
  - {at: 2h8m18.989s, fail: {site: b/s1, for: 20m, slots: 1}}
  - {at: 2h11m21.075s, end-contract: {topology: mesh}}
  - {at: 2h11m22.632s, fail: {site: b/s1, for: 3s, slots: 1}}
  - {at: 2h21m19.586s, fail: {site: b/s2, for: 20m}}
