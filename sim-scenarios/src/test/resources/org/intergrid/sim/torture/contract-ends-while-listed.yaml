name: torture-509275
seed: 509275
max-hops: 3
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
network: {duplicates: 10%, jitter: 20ms}
grids:
  - {name: a, site-selection: {policy: random}, admission: {policy: open}, workload: {overestimate: 3, model: bag-of-tasks, tasks: 4, jobs: 5, slots: 1, mean-gap: 8m, mean-run: 2s, placement: single-site, max-wait: 1m, user: bob, image: large, services: [{name: web, awaited: true}]}, sites: [
      {name: s1, slots: 8, boot-time: 1s, slot-type: {speed: 0.5, cores: 8, labels: [gpu]}, boot-failure: 50%, scheduler: {policy: easy}, workload: {model: bag-of-tasks, tasks: 4, jobs: 9, slots: 3, mean-gap: 1s, mean-run: 10m, run-times: fixed, overestimate: 3}}]}
  - {name: b, peer-selection: {policy: earliest}, pricing: {policy: flat}, admission: {policy: open}, sites: [
      {name: s1, slots: 4, boot-time: 1s, boot-failure: 20%, deploy-failure: 100%, scheduler: {policy: conservative}, provisioning: {policy: fixed-share, share: 100%}, workload: {overestimate: 12, model: bag-of-tasks, tasks: 4, jobs: 12, slots: 4, mean-gap: 1s, mean-run: 3m}, overflow-after: 1m},
      {name: s2, slots: 12, boot-failure: 50%, scheduler: {policy: easy}, provisioning: {policy: fixed-share, share: 100%, horizon: 2h}}]}
  - {name: c, site-selection: {policy: fastest}, pricing: {policy: load}, workload: {model: poisson, jobs: 6, slots: 3, mean-gap: 1s, mean-run: 10m, placement: single-site, max-wait: 0s, services: [{name: web}], min-slots: 1}, sites: []}
peering:
  - {between: [c, a], max-slots: 8}
script:
  - {at: 4m, request: {name: rush1, grid: c, slots: 4, duration: 30m, placement: anywhere}}
  - {at: 4m, request: {name: rush2, grid: a, slots: 6, min-slots: 6, duration: 120m}}
  - {at: 4m15.782s, request: {name: rush3, grid: b, slots: 1, duration: 240m, run-time: 45m}}
  - {at: 4m29.082s, request: {name: rush4, grid: c, slots: 4, duration: 30m}}
  - {at: 4m29.131s, request: {name: rush5, grid: a, slots: 2, min-slots: 1, duration: 30m, run-time: 8m}}
  - {at: 4m29.207s, request: {name: rush6, grid: c, slots: 1, duration: 60m}}
  - {at: 4m29.373s, request: {name: rush7, grid: b, slots: 8, duration: 60m, run-time: 12m, placement: anywhere}}
  - {at: 4m35.341s, request: {name: rush8, grid: a, slots: 4, duration: 120m, run-time: 7m, max-wait: 5s, services: [{name: web, deploy-time: 1s}]}}
  - {at: 4m35.41s, request: {name: rush9, grid: b, slots: 6, duration: 30m, placement: anywhere}}
  - {at: 4m51.417s, request: {name: rush10, grid: c, slots: 6, duration: 60m, run-time: 1m}}
  - {at: 4m51.454s, request: {name: rush11, grid: b, slots: 6, duration: 120m, run-time: 6m, placement: single-grid}}
  - {at: 20m, join: {site: b/s1}}
  - {at: 21m, request: {name: r2, grid: b, slots: 4, duration: 20, deadline: 2h24m25.533s, user: ann, image: small, services: [{name: web}], needs: {sites: [a/s1], grids: [c]}}}
  - {at: 26m, cut: {between: [a, c], for: 1m}}
  - {at: 32m48.617s, request: {name: r3, grid: a, slots: 20, duration: 3600, run-time: 2520, deadline: 2h32m48.826s, retries: 1, user: bob, image: large}}
  - {at: 32m48.617s, extend: {request: r3, by: 10m}}
  - {at: 32m48.617s, request: {name: r4, grid: b, slots: 4, min-slots: 1, duration: 1800, services: [{name: web, deploy-time: 1m}], budget: 5}}
  - {at: 34m, request: {name: r8, grid: a, slots: 12, duration: 3600, run-time: 989, placement: single-grid, max-wait: 2h, user: ann, max-price: 2}}
  - {at: 34m42.628s, destroy: {request: r3}}
  - {at: 35m, request: {name: r1, grid: c, slots: 8, duration: 3600, placement: single-grid, retries: 1, image: large}}
  - {at: 35m0.067s, request: {name: r5, grid: a, slots: 8, duration: 1800, services: [{name: web}]}}
  - {at: 35m0.096s, contract: {links: [[b, a], [c, b]]}}
  - {at: 35m0.142s, request: {name: r6, grid: b, slots: 4, duration: 300, start-at: 35m9.65s, placement: single-site, user: eve}}
  - {at: 35m0.142s, extend: {request: r6, by: 1h}}
  - {at: 35m0.342s, leave: {site: b/s1}}
  - {at: 48m50.729s, resize: {request: r4, slots: 7}}
  - {at: 54m59.625s, resize: {request: r3, slots: 30}}
  - {at: 1h1m7.208s, request: {name: r7, grid: a, slots: 2, duration: 1, max-wait: 20m, retries: 1}}
  - {at: 1h3m, end-contract: {between: [b, c]}}
