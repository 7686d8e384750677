# SRS 3.3, step 6a: the gateway has only an estimate, and negotiates with the provider before it makes a
# permission.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: estimates}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: completed, messages: [demand, confirm, confirmation, permission]}
