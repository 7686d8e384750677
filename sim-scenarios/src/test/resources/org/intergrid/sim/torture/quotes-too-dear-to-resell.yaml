name: torture-506081
seed: 506081
max-hops: 1
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
brokers: {peers: [a, b], selection: ranked}
network: {between-grids: 200ms}
grids:
  - {name: a, peer-selection: {policy: ranked}, workload: {overestimate: 6, model: poisson, jobs: 9, slots: 1, mean-gap: 1s, mean-run: 3m, placement: anywhere, max-wait: 5s, image: large}, sites: [
      {name: s1, slots: 2, bandwidth: 1GB/s, scheduler: {policy: conservative}, provisioning: {policy: fixed-share, share: 25%}, workload: {model: poisson, jobs: 11, slots: 1, mean-gap: 8m, mean-run: 2s, overestimate: 6}, overflow-after: 0s},
      {name: s2, slots: 12, slot-type: {speed: 0.5}, bandwidth: 1GB/s, boot-failure: 50%, scheduler: {policy: conservative}, provisioning: none, workload: {model: poisson, jobs: 7, slots: 1, mean-gap: 1s, mean-run: 10m, run-times: fixed, overestimate: 6}, preemption: true}]}
  - {name: b, budget: 20, max-hops: 3, sites: []}
clouds:
  - {name: cloud, slots: 43, bandwidth: 1GB/s, image-cache: 1GB, boot-failure: 50%, price: 3, borrowers: a}
peering:
  - {topology: ring, max-slots: 4}
  - {topology: mesh, max-slots: 50%, delay: 20ms}
script:
  - {at: 15m, request: {name: r1, grid: a, slots: 1, min-slots: 1, duration: 1800, placement: anywhere, max-wait: 1m, user: ann, budget: 5}}
  - {at: 15m, extend: {request: r1, by: 10m}}
  - {at: 15m0.086s, extend: {request: r1, by: 10m}}
  - {at: 15m1.257s, resize: {request: r1, slots: 1}}
  - {at: 15m57.22s, request: {name: r2, grid: a, slots: 6, min-slots: 1, duration: 20, run-time: 15, max-wait: 20m, user: bob}}
  - {at: 15m57.321s, resize: {request: r2, slots: 1}}
  - {at: 15m57.366s, resize: {request: r2, slots: 12}}
  - {at: 18m15.667s, request: {name: r3, grid: b, slots: 1, duration: unlimited, start-at: 18m20.667s, deadline: 2h18m19.066s}}
  - {at: 19m38.896s, extend: {request: r2, by: 1s}}
  - {at: 30m, request: {name: rush1, grid: b, slots: 2, duration: 60m, run-time: 14m}}
  - {at: 30m0.016s, request: {name: rush2, grid: b, slots: 2, duration: 120m}}
  - {at: 30m0.016s, request: {name: rush3, grid: a, slots: 6, duration: 120m, run-time: 32m, placement: anywhere}}
  - {at: 30m0.016s, request: {name: rush4, grid: b, slots: 6, duration: 120m, run-time: 31m, placement: single-grid}}
  - {at: 30m0.016s, request: {name: rush5, grid: a, slots: 1, duration: 120m, run-time: 19m}}
  - {at: 30m20.603s, request: {name: rush6, grid: a, slots: 1, duration: 60m, run-time: 14m, placement: anywhere}}
  - {at: 30m20.779s, request: {name: rush7, grid: a, slots: 2, duration: 240m, run-time: 74m, placement: single-grid}}
  - {at: 31m15.677s, request: {name: rush8, grid: b, slots: 6, duration: 120m, run-time: 26m}}
  - {at: 31m51.465s, request: {name: rush9, grid: a, slots: 8, min-slots: 1, duration: 60m}}
  - {at: 31m51.465s, request: {name: rush10, grid: b, slots: 2, duration: 240m, run-time: 43m}}
  - {at: 1h27m, request: {name: r4, grid: b, slots: 3, duration: 600}}
  - {at: 3h18m15.667s, destroy: {request: r3}}
