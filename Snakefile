"""study.yaml -> plan -> learn -> simulate -> analyse -> load, report -> publish

`evenhand run` starts this workflow. So does plain `snakemake --cores 2`, which takes a report as
its target, or `--config studies=FILE games=N results=DIR`. The jobs work in a draft of the results
folder, which holds only what is up to date. `publish` then moves all that is new into place at once.
"""

from evenhand.workflow.wiring import LOGS, STEP, Wiring

flow = Wiring(config, workflow)

workdir: flow.run.scratch
pathvars: results=flow.run.request.label
localrules: plan, compile, publish
wildcard_constraints: study=r"(?!index\.)[\w-]+", tag="[0-9a-f]{8}"

onstart: flow.begin()
onsuccess: flow.succeed()
onerror: flow.fail()

rule all:
    input: "<results>/reports/index.html"

rule compile:
    input: flow.before_compiling
    output: touch("compiled/{unit}")
    log: LOGS + "compile.{unit}.log"
    shell: STEP

# With learning, precision, adapt or exploit, what is played in one stage decides the plan for the next.
rule plan:
    input: lambda wildcards: flow.played_before(int(wildcards.stage))
    output: "plans/{stage,[1-9][0-9]*}.json"
    log: LOGS + "plan.{stage}.log"
    shell: STEP

# A network goes to results/logs/networks, and so does each lesson on the way to it.
rule learn:
    input: "plans/{stage}.json", flow.compiled
    output: touch("learnt/{stage}")
    log: LOGS + "learn.{stage}.log"
    threads: flow.learn_threads
    shell: STEP + " {threads}"

# The games go straight to results/logs, each batch under a hash of all that decides it.
rule simulate:
    input: "plans/{stage}.json", flow.compiled
    output: touch("played/{stage}-{shard}")
    params: shards=lambda wildcards: flow.shards[int(wildcards.stage)]
    log: LOGS + "simulate.{stage}-{shard}.log"
    shell: STEP + " {wildcards.shard} {params.shards}"

# It also plays fresh deals: of what stands out, and of the changes that might mend it.
rule analyse:
    input: flow.games_to_analyse
    output: "<results>/findings/{study}-{tag}.parquet"
    params: fingerprint=lambda wildcards: flow.stamps(wildcards).findings
    log: LOGS + "analyse.{study}-{tag}.log"
    threads: flow.analyse_threads
    shell: STEP + " {threads}"

rule load:
    input: flow.games_to_load, flow.findings
    output: "<results>/evenhand.duckdb"
    params: fingerprint=flow.plan.database
    log: LOGS + "load.log"
    threads: flow.load_threads
    shell: STEP + " {threads}"

rule report:
    input: flow.findings_of
    output: "<results>/reports/{study}.html"
    params: fingerprint=lambda wildcards: flow.stamps(wildcards).report
    log: LOGS + "report.{study}.log"
    shell: STEP

rule publish:
    input: flow.played, "<results>/evenhand.duckdb", flow.reports
    output: touch("<results>/reports/index.html")
    log: LOGS + "publish.log"
    shell: STEP
