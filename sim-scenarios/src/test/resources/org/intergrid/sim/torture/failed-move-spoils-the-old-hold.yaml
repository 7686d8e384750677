name: torture-505589
seed: 505589
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
brokers: {peers: [a, b, c, d], selection: ranked, wall-time: 10m}
network: {between-grids: 5s, duplicates: 10%, jitter: 4s}
grids:
  - {name: a, pricing: {policy: flat}, workload: {model: bag-of-tasks, tasks: 4, jobs: 14, slots: 11, mean-gap: 8m, mean-run: 10m, overestimate: 6, placement: anywhere, user: ann, image: small}, sites: [
      {name: s1, slots: 12, boot-time: 1s, scheduler: {policy: easy}},
      {name: s2, slots: 8, slot-type: {speed: 1.5, cores: 8, memory: 4GB}, bandwidth: 10MB/s, provisioning: {policy: fixed-share, share: 25%, horizon: 2h}}]}
  - {name: b, sites: [
      {name: s1, slots: 8, boot-failure: 50%, deploy-failure: 100%, scheduler: {policy: easy}, provisioning: none},
      {name: s2, slots: 2, boot-time: 3m, slot-type: {speed: 0.5}, boot-failure: 100%, failures: {mean-time-between: 4h, mean-repair: 10s}, scheduler: {policy: fcfs}, provisioning: {policy: fixed-share, share: 50%}},
      {name: s3, slots: 4, boot-time: 30s, boot-failure: 50%, scheduler: {policy: easy}, provisioning: {policy: free-windows, period: 30m}, workload: {overestimate: 4, model: lublin, jobs: 5, mean-gap: 10m}}]}
  - {name: c, site-selection: {policy: best-fit}, sites: [
      {name: s1, slots: 12, image-cache: 1GB, deploy-failure: 30%, provisioning: none},
      {name: s2, slots: 8, boot-time: 3m, image-cache: 5GB, deploy-failure: 100%, scheduler: {policy: fcfs}, provisioning: {policy: estimates}},
      {name: s3, slots: 1, boot-time: 3m, fetch-failure: 100%, provisioning: {policy: estimates, horizon: 6h}}]}
  - {name: d, site-selection: {policy: fastest}, workload: {overestimate: 1.5, model: poisson, jobs: 8, slots: 8, mean-gap: 1s, mean-run: 10m, placement: anywhere, max-wait: 20m, retries: 0, user: eve, services: [{name: web, deploy-time: 1m}], min-slots: 50%}, sites: [
      {name: s1, slots: 8, slot-type: {speed: 1.5, memory: 64GB, labels: [gpu]}, image-cache: 1GB, boot-failure: 20%, provisioning: {policy: estimates}, workload: {overestimate: 6, model: bag-of-tasks, tasks: 4, jobs: 11, slots: 6, mean-gap: 8m, mean-run: 10m, run-times: fixed}, overflow-after: 0s}]}
peering:
  - {topology: random, degree: 2}
script:
  - {at: 0s, request: {name: r1, grid: c, slots: 20, duration: 1800, max-wait: 2h, user: ann}}
  - {at: 13m, request: {name: rush1, grid: d, slots: 8, duration: 120m, run-time: 24m, placement: single-grid}}
  - {at: 13m0.081s, request: {name: rush2, grid: d, slots: 1, duration: 30m}}
  - {at: 13m0.179s, request: {name: rush3, grid: b, slots: 6, duration: 120m, run-time: 27m, placement: anywhere}}
  - {at: 13m0.315s, request: {name: rush4, grid: d, slots: 6, duration: 240m, run-time: 47m}}
  - {at: 13m1.648s, request: {name: rush5, grid: b, slots: 6, duration: 120m, placement: anywhere, max-price: 0.6}}
  - {at: 13m1.708s, request: {name: rush6, grid: b, slots: 4, duration: 30m, run-time: 1m}}
  - {at: 13m1.708s, request: {name: rush7, grid: b, slots: 8, duration: 240m}}
  - {at: 13m1.708s, request: {name: rush8, grid: d, slots: 4, duration: 30m, run-time: 10m}}
  - {at: 13m58.293s, request: {name: rush9, grid: c, slots: 6, duration: 240m, run-time: 1m}}
  - {at: 13m58.342s, request: {name: rush10, grid: b, slots: 2, duration: 60m, run-time: 2m}}
  - {at: 13m58.372s, request: {name: rush11, grid: d, slots: 4, duration: 30m, run-time: 9m}}
  - {at: 13m58.444s, request: {name: rush12, grid: c, slots: 2, min-slots: 2, duration: 240m, run-time: 66m, placement: anywhere}}
  - {at: 13m58.533s, request: {name: rush13, grid: a, slots: 6, duration: 120m}}
  - {at: 14m39.216s, request: {name: rush14, grid: a, slots: 2, duration: 60m, run-time: 3m}}
  - {at: 15m14.428s, request: {name: rush15, grid: d, slots: 4, duration: 120m, run-time: 14m}}
  - {at: 59m, request: {name: r2, grid: a, slots: 6, duration: 3600, run-time: 113, max-wait: 20m, image: large}}
  - {at: 59m0.068s, resize: {request: r2, slots: 8}}
  - {at: 59m14.874s, resize: {request: r2, slots: 5}}
