# "small" may run at either site, and workers comes free at about 10 s.
grids:
  - name: centre
    sites: [{name: workers, slots: 4}, {name: far, slots: 2}]
catalogue:
  - site: centre/far
    gatekeepers: [{name: gate, access-methods: [{name: gram, queues: [{name: short, max-time: 2h}]}]}]
script:
  - {at: 1s, job: {name: a, run-time: 8s, jdl: 'Executable="x"; CpuNumber=4; WallTime="2h"; SubmitTo="centre/workers";'}}
  - {at: 1s, job: {name: b, run-time: 1h, jdl: 'Executable="x"; CpuNumber=2; WallTime="1h"; SubmitTo="centre/far*";'}}
  - {at: 4s, job: {name: small, run-time: 1s, jdl: 'Executable="x"; WallTime="1m";'}}
expect:
  - {request: small, outcome: completed, starts-before: 1m}
