# The work that other simulators do too: 500 sites each replay 2,000 KTH jobs under EASY. A million jobs, no trading.
# The log is not in the repository: see docs/evidence/public-data.md.
name: bench-local
grids:
  - name: g
    count: 50
    sites:
      - {name: s, count: 10, slots: 100, scheduler: easy, provisioning: none,
         workload: {trace: ../../../shared/data/reference/kth-clean.swf, limit: 2000}}
