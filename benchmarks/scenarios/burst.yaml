# A grid with no sites submits all its requests at once, to three small lenders.
grids:
  - {name: borrower, workload: {model: bag-of-tasks, tasks: 8000, jobs: 8000, mean-gap: 1h, overestimate: 2}}
  - {name: lender, count: 3, sites: [{name: s, slots: 64}]}
peering: [{borrower: borrower, lender: lender}]
