# The horizon and prune-after last for centuries, so that nothing in the journal comes due on a later date.
name: live
brokers: {prune-after: 100000d}
grids:
  - name: a
  - name: b
    sites:
      - {name: s, slots: 64, provisioning: {policy: fixed-share, share: 100%, horizon: 400000d}}
peering:
  - {borrower: a, lender: b, price: 1}
