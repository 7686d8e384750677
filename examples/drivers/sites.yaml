# A site for each real driver. See docs/reference/drivers.md.
name: drivers
grids:
  - name: lab
    sites:
      - {name: desk, slots: 2, driver: process}
      - {name: cloud, slots: 2, driver: {policy: qemu, repository: images, image: tiny}}
      - {name: farm, slots: 64, driver: {policy: batch, system: slurm, queue: grid}}
