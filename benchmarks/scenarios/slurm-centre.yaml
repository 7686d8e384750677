# One centre of 1,000 nodes under Slurm's default timers and depths, with Fair Tree over 200 users and a limit for each.
name: slurm-centre
grids:
  - name: g
    sites:
      - name: s
        provisioning: none
        nodes:
          - {names: "cn[001-900]", cores: 32, memory: 128GiB}
          - {names: "fat[01-60]", cores: 32, memory: 512GiB, weight: 10}
          - {names: "gpu[01-40]", cores: 32, memory: 256GiB, gpus: 4, weight: 20}
        slurm:
          partitions:
            - {name: batch}
            - {name: short, nodes: "cn[801-900]", max-time: 1h, tier: 2}
          priority: {age: 1000, fair-share: 10000, job-size: 1000}
          qos:
            - {name: normal, per-user: {jobs: 200}}
        workload:
          model: lublin
          jobs: 100000
          load: 0.9
          overestimate: 3
          users: 200
          submit-to: [batch, short]
          resources:
            - {weight: 8, memory-per-core: 2GiB}
            - {weight: 1, max-slots: 32, nodes: 1, memory-per-core: 8GiB}
            - {weight: 1, max-slots: 32, nodes: 1, gpus-per-node: 1}
