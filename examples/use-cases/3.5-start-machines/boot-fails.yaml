# SRS 3.5, cancel: machines that never boot use up the retries, and their slots are released each time.
grids:
  - name: a
    sites:
      - {name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}, boot-time: 1m, boot-failure: 100%}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h, retries: 1}}
expect:
  - {request: r, outcome: failed, messages: [redeem, release, redeem, release]}
