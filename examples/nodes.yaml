# yaml-language-server: $schema=../schema/scenario.schema.json
#
# Two centres with nodes. The campus is short of GPUs, and its jobs overflow to the institute,
# whose own jobs come first. See placements.csv in the results.
name: nodes
grids:
  - name: campus
    sites:
      - name: cluster
        overflow-after: 10m
        nodes:
          - {names: "cn[01-12]", cores: 16, memory: 64GiB}
          - {names: gpu1, cores: 16, memory: 128GiB, gpus: 2, features: [v100], weight: 2}
        workload:
          model: poisson
          jobs: 600
          slots: 4
          load: 0.5
          resources:
            - {weight: 8, memory-per-core: 4GiB}
            - {weight: 1, nodes: 1, gpus-per-node: 1}
  - name: institute
    sites:
      - name: cluster
        preemption: true
        nodes:
          - {names: "n[1-4]", cores: 32, memory: 256GiB, gpus: 4, features: [a100]}
        workload:
          model: poisson
          jobs: 100
          slots: 8
          load: 0.3
          resources: [{gpus-per-node: 1}, {memory-per-node: 100GiB}]
peering:
  - {topology: mesh}
script:
  - {at: 6h, fail: {site: campus/cluster, nodes: gpu1, for: 2h}}
