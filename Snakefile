"""study.yaml -> plan -> learn -> simulate -> analyse -> load, report -> publish

`evenhand run` starts this workflow. So does plain `snakemake --cores 2`, which takes a report as
its target, or `--config studies=FILE games=N results=DIR`. The plan says what is out of date. The
jobs draft that, and `publish` then moves all that is new into place at once.
"""

from evenhand.workflow.graph import LOGS, STEP, Graph

graph = Graph(config, workflow, checkpoints)

workdir: graph.scratch
pathvars: results=graph.label
localrules: plan, compile, publish
wildcard_constraints: study=r"(?!index\.)[\w-]+", tag="[0-9a-f]{8}", stage=r"\d+"

onstart: graph.begin()
onsuccess: graph.succeed()
onerror: graph.fail()

rule all:
    input: graph.index

rule compile:
    input: graph.before_compiling
    output: touch("compiled/{unit}")
    log: LOGS + "compile.{unit}.log"
    shell: STEP

# With learning, precision, adapt or exploit, what is played in one stage decides the plan for the next.
checkpoint plan:
    input: graph.stage_before
    output: "plans/{stage,[1-9][0-9]*}.json"
    log: LOGS + "plan.{stage}.log"
    shell: STEP

# One network. Each lesson on the way to it is kept in results/logs/networks.
rule learn:
    input: "plans/{stage}.json", graph.builds
    output: "networks/{stage}-{course}-{network}.npz"
    params: slots=lambda _: graph.slots
    log: LOGS + "learn.{stage}-{course}-{network}.log"
    threads: graph.learn_threads
    shell: STEP + " {wildcards.course} {wildcards.network} {threads} {params.slots}"

# Snakemake deletes what a failed job made, so the batches in results/logs are not named here.
rule simulate:
    input: "plans/{stage}.json", graph.builds
    output: touch("played/{stage}-{shard}-of-{shards}")
    log: LOGS + "simulate.{stage}-{shard}-of-{shards}.log"
    shell: STEP + " {wildcards.shard} {wildcards.shards}"

# It also plays fresh deals: of what stands out, and of the changes that might mend it.
rule analyse:
    input: graph.last_stage, graph.builds
    output: "<results>/findings/{study}-{tag}.parquet"
    log: LOGS + "analyse.{study}-{tag}.log"
    threads: graph.analyse_threads
    shell: STEP + " {threads}"

rule load:
    input: graph.last_stage, graph.all_findings
    output: "<results>/evenhand.duckdb"
    log: LOGS + "load.log"
    threads: graph.load_threads
    shell: STEP + " {threads}"

rule report:
    input: graph.findings_to_draw
    output: "<results>/reports/{study}.html"
    log: LOGS + "report.{study}.log"
    shell: STEP

rule publish:
    input: graph.last_stage, graph.drafts
    output: "<results>/reports/index.html"
    log: LOGS + "publish.log"
    shell: STEP
