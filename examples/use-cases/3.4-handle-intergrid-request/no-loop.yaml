# SRS 3.4, step 2: in a ring of contracts that cannot serve it, an offer does not go round to the gateway that
# made it. The search ends after two hops of the ten that are allowed.
max-hops: 10
grids:
  - name: a
  - name: b
    sites:
      - {name: s, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: c
    sites:
      - {name: s, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {borrower: a, lender: b}
  - {borrower: b, lender: c}
  - {borrower: c, lender: a}
script:
  - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
expect:
  - {request: r, outcome: rejected, messages: [offer, offer, quote, quote, refusal]}
  - {request: r, metric: response, at-most: 5s}
