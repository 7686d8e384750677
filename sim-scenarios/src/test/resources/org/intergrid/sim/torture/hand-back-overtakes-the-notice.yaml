name: torture-502144
seed: 502144
max-hops: 1
ask-peers-after: 5s
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
central-gateway: true
site-selection: {policy: earliest}
peer-selection: {policy: earliest}
network: {between-grids: 200ms, links: [{between: [b, c], delay: 5ms}], loss: 10%, jitter: 20ms}
grids:
  - {name: a, workload: {model: poisson, jobs: 14, slots: 9, mean-gap: 2m, mean-run: 2s, run-times: fixed, placement: anywhere, retries: 1, deadline-factor: 3}, sites: [
      {name: s1, slots: 8, slot-type: {speed: 3}, bandwidth: 10MB/s, failures: {mean-time-between: 4h, mean-repair: 10m}, scheduler: {policy: conservative}, provisioning: {policy: fixed-share, share: 100%}, workload: {resources: [{}, {nodes: 3, memory-per-node: 1GB, gpus-per-node: 1, exclusive: true}, {memory-per-node: 3GB}, {exclusive: true}], model: poisson, jobs: 9, slots: 4, mean-gap: 2m, mean-run: 3m, deadline-factor: 1.5}},
      {name: s2, slots: 4, scheduler: {policy: conservative}, provisioning: {policy: estimates}, nodes: [{names: 'k0n[1-2]', cores: 2, features: [ib], weight: 5}], slot-type: {}},
      {name: s3, slots: 16, provisioning: {policy: fixed-share, share: 100%}}]}
  - {name: b, workload: {resources: [{exclusive: true}, {features: [ib]}, {}], model: poisson, jobs: 6, slots: 11, mean-gap: 8m, mean-run: 10m, placement: single-grid, max-wait: 2h, retries: 0, user: ann, deadline-factor: 1.5}, sites: []}
  - {name: c, sites: [
      {name: s1, slots: 8, boot-time: 1s, bandwidth: 1GB/s, image-cache: 1GB, provisioning: {policy: free-windows, period: 10m, horizon: 1h}, workload: {model: poisson, jobs: 8, slots: 1, mean-gap: 1s, mean-run: 10m, deadline-factor: 0.8}},
      {name: s2, slots: 12, boot-time: 1s, slot-type: {}, provisioning: {policy: estimates}, nodes: [{names: 'k0n[1-12]', cores: 1, memory: 8GB, gpus: 2}]},
      {name: s3, slots: 8, bandwidth: 1GB/s, provisioning: {policy: estimates, share: 50%}, workload: {resources: [{memory-per-node: 1GB}], model: bag-of-tasks, tasks: 4, jobs: 5, slots: 3, mean-gap: 1s, mean-run: 10m, submit-to: [short,batch], deadline-factor: 20}, overflow-after: 0s, nodes: [{names: 'k0n[1-2]', cores: 1, memory: 8GB}, {names: 'k1n[1-2]', cores: 3, memory: 8GB}], slot-type: {}, scheduler: slurm, slurm: {partitions: [{name: batch, max-time: 10m, tier: 0, job-factor: 10, max-nodes: 1, qos: high, exclusive: true}, {name: short, memory-per-core: 1GB}], priority: {age: 1000, fair-share: 5000, job-size: 2000, qos: 1000, max-age: 1h, half-life: 5m}, backfill: false, accounts: [{name: science, default-qos: high, users: [user-1]}, {name: physics, default-qos: high, total: {jobs: 2, cores: 4, memory: 12GB}, parent: science, users: [user-2, {name: user-3, shares: 4, usage: 2}]}, {name: root, default-qos: high}], qos: [{name: normal, priority: 2, per-job: {"time":1h}}, {name: high, priority: 6}]}}]}
peering:
  - {links: [[c, b], [a, c]], max-slots: 0}
script:
  - {at: 43m, request: {name: r1, grid: a, slots: 3, duration: 3600, start-at: 59m18.507s, user: bob}}
  - {at: 43m0.099s, request: {name: r8, grid: c, slots: 8, duration: 300, placement: single-site, user: eve}}
  - {at: 43m0.649s, resize: {request: r1, slots: 1}}
  - {at: 43m1.174s, request: {name: r2, grid: a, slots: 1, duration: 1800, max-wait: 0s, user: eve}}
  - {at: 1h20m, request: {name: r3, grid: c, slots: 8, duration: 20, run-time: 4, max-wait: 5s, retries: 6}}
  - {at: 1h20m, extend: {request: r3, by: 1h}}
  - {at: 1h20m0.052s, resize: {request: r3, slots: 13}}
  - {at: 1h20m3.546s, extend: {request: r3, by: 10m}}
  - {at: 1h20m19.803s, resize: {request: r3, slots: 12}}
  - {at: 1h23m1.588s, resize: {request: r3, slots: 5}}
  - {at: 1h24m, request: {name: r4, grid: b, slots: 3, min-slots: 3, duration: 1, max-wait: 1m, user: bob, image: large, needs: {sites: [c/s3]}}}
  - {at: 1h24m0.019s, request: {name: r6, grid: a, slots: 3, duration: unlimited, placement: anywhere, max-wait: 5s}}
  - {at: 1h24m0.084s, extend: {request: r4, by: 1h}}
  - {at: 1h24m5.932s, request: {name: r5, grid: a, slots: 2, min-slots: 1, duration: 600, placement: anywhere}}
  - {at: 1h24m5.932s, resize: {request: r5, slots: 1}}
  - {at: 1h24m17.943s, request: {name: r9, grid: b, slots: 6, duration: 1800, run-time: 62, placement: single-site, user: ann, image: large, services: [{name: web, deploy-time: 1m}]}}
  - {at: 1h26m33.211s, destroy: {request: r6}}
  - {at: 1h26m33.211s, request: {name: r7, grid: a, slots: 4, duration: 1, user: bob, image: large}}
