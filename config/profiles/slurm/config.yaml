# evenhand run STUDY -- --profile slurm
# docs/scale.md says what to set for your cluster.
executor: slurm
jobs: 200
latency-wait: 60
retries: 1
config:
  - cluster=1
  # The scheduler spends some seconds on each job, so a shard lasts about ten minutes.
  - shard_seconds=600
default-resources:
  mem_mb: 2000
  runtime: 30
set-threads:
  learn: 4
  analyse: 8
  load: 8
set-resources:
  learn: {mem_mb: 3000, runtime: 480}
  simulate: {mem_mb: 1500, runtime: 120}
  # Eight slices side by side may take 1,400 MB each.
  analyse: {mem_mb: 13000, runtime: 480}
  load: {mem_mb: 8000, runtime: 720}
  report: {mem_mb: 2000, runtime: 15}
