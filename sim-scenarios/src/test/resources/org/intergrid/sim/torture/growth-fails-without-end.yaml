name: torture-502030
seed: 502030
max-hops: 0
images: [{name: small, size: 200MB}, {name: large, size: 4GB}]
network: {}
grids:
  - {name: a, site-selection: {policy: random}, admission: {policy: quota, max-slots: 12}, max-request-slots: 8, workload: {overestimate: 4, model: poisson, jobs: 13, slots: 3, mean-gap: 1s, mean-run: 3m, placement: single-site, max-wait: 2h, image: small, min-slots: 1}, sites: [
      {name: s1, slots: 4, scheduler: {policy: conservative}, provisioning: none, workload: {overestimate: 1.5, model: poisson, jobs: 7, slots: 1, mean-gap: 1s, mean-run: 10m}, overflow-after: 1m}]}
  - {name: b, site-selection: {policy: earliest}, peer-selection: {policy: random}, sites: []}
  - {name: c, count: 2, peer-selection: {policy: random}, admission: {policy: quota, deny: ann}, workload: {model: poisson, jobs: 13, slots: 6, mean-gap: 2m, mean-run: 10m, run-times: fixed, max-wait: 5s, budget: 0.5}, sites: [
      {name: s1, slots: 2, boot-time: 3m, image-cache: 5GB, fetch-failure: 100%, provisioning: {policy: fixed-share, share: 50%}},
      {name: s2, slots: 16, boot-time: 3m, bandwidth: 1GB/s},
      {name: s3, slots: 4, boot-time: 1s, scheduler: {policy: conservative}, provisioning: none}]}
peering:
  - {between: [c-2, b], max-slots: 50%, price: 0.37}
script:
  - {at: 5m, request: {name: r6, grid: b, slots: 3, duration: 3600}}
  - {at: 5m37.266s, fail: {site: c-1/s2, for: 300ms, slots: 1}}
  - {at: 21m, request: {name: r1, grid: c-1, slots: 6, duration: unlimited, max-wait: 2h, user: eve, image: small}}
  - {at: 35m, request: {name: r2, grid: a, slots: 8, duration: 300, placement: anywhere, max-wait: 0s}}
  - {at: 45m, request: {name: r7, grid: b, slots: 4, duration: 20, placement: anywhere, max-wait: 5s, retries: 6, image: large}}
  - {at: 49m36.175s, destroy: {request: r7}}
  - {at: 2h21m0.056s, destroy: {request: r1}}
  - {at: 2h21m2.197s, request: {name: r3, grid: c-2, slots: 2, min-slots: 1, duration: 3600, run-time: 1242, max-wait: 20m, image: small, services: [{name: web, deploy-time: 1m}]}}
  - {at: 2h21m3.685s, extend: {request: r3, by: 10m}}
  - {at: 2h21m10.927s, destroy: {request: r3}}
  - {at: 2h21m23.815s, request: {name: r8, grid: c-2, slots: 20, min-slots: 17, duration: unlimited, placement: anywhere}}
  - {at: 2h21m23.815s, resize: {request: r8, slots: 7}}
  - {at: 2h21m23.951s, resize: {request: r8, slots: 19}}
  - {at: 2h21m23.951s, end-contract: {links: [[c-2, a], [a, c-2]]}}
  - {at: 2h21m24.653s, resize: {request: r8, slots: 16}}
  - {at: 2h21m26.271s, resize: {request: r8, slots: 4}}
  - {at: 2h21m32.679s, extend: {request: r8, by: 1h}}
  - {at: 2h21m37.024s, extend: {request: r8, by: 10m}}
  - {at: 2h21m41.899s, request: {name: r9, grid: c-2, slots: 6, duration: 300, placement: anywhere, max-wait: 0s, retries: 1, user: ann, needs: {}}}
  - {at: 2h21m42.004s, destroy: {request: r9}}
  - {at: 2h22m34.196s, resize: {request: r8, slots: 8}}
  - {at: 2h24m44.609s, request: {name: r4, grid: b, slots: 1, duration: 300, placement: single-grid, max-wait: 5s, user: ann, image: small}}
  - {at: 2h24m44.609s, extend: {request: r4, by: 1h}}
  - {at: 2h24m44.609s, request: {name: r5, grid: c-1, slots: 8, duration: 300, start-at: 2h24m47.241s, placement: single-grid, user: ann}}
  - {at: 2h24m44.609s, destroy: {request: r5}}
  - {at: 2h24m44.74s, extend: {request: r5, by: 1s}}
  - {at: 2h39m8.701s, fail: {site: c-1/s1, for: 1m}}
  - {at: 2h49m27.53s, resize: {request: r8, slots: 28}}
  - {at: 2h51m46.164s, fail: {site: a/s1, for: 1m}}
  - {at: 3h24m22.939s, destroy: {request: r8}}
