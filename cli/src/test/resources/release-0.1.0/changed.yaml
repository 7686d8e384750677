# This runs otherwise with rebooking, which release 0.1.0 did not have. With preemption at the campus, it runs
# otherwise in any case.
name: changed
grids:
  - name: g
    count: 3
    sites: [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]
    workload: {model: poisson, jobs: 40, load: 0.9, slots: 4, overestimate: 3}
  - name: campus
    admission: own
    sites:
      - {name: s, slots: 8, workload: {model: poisson, jobs: 40, load: 0.7, slots: 4, overestimate: 3}}
    workload: {model: poisson, jobs: 40, load: 0.3, slots: 2, overestimate: 3}
  - name: apart
    sites:
      - {name: s, slots: 16, provisioning: none, workload: {model: poisson, jobs: 30, load: 0.8, slots: 8}}
peering:
  - {between: [g-1, g-2]}
  - {between: [g-2, g-3]}
max-hops: 2
