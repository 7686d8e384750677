# Local jobs, a loan, a rejection and a broker's job, so that every result file has rows.
name: results
grids:
  - name: a
    sites:
      - {name: s, slots: 2, provisioning: none, workload: {model: poisson, jobs: 3, mean-gap: 10m, mean-run: 1h}}
  - {name: b, sites: [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
peering:
  - {borrower: a, lender: b, price: 2}
script:
  - {at: 0s, request: {name: borrowed, grid: a, slots: 8, duration: 1h}}
  - {at: 1m, request: {name: too-wide, grid: a, slots: 99, duration: 1h}}
  - {at: 2m, job: {name: brokered, grid: a, jdl: 'Executable = "/bin/true";', run-time: 5m}}
