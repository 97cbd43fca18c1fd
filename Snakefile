"""study.yaml -> plan -> simulate -> analyse -> load and report -> publish

`evenhand run` starts this workflow, and so does plain `snakemake --cores 2`, which takes
`--config studies=FILE games=N results=DIR`. Each rule runs the method of the same name in
evenhand/workflow/steps.py, and its output is a receipt for that step.
"""

from evenhand.workflow.wiring import STEP, Run

run = Run.for_snakefile(config, workflow)
PLAN = run.receipt("plan.json")

workdir: run.folder.root
localrules: plan, compile, publish

onstart: run.begin()
onsuccess: run.end()

rule all:
    input: run.published

rule plan:
    output: PLAN
    shell: f"{STEP} {run.request}"

rule compile:
    output: run.receipt("compile-{unit}")
    shell: STEP + " {wildcards.unit}"

rule simulate:
    input: PLAN, run.compiled
    output: run.receipt("simulate-{shard}")
    shell: STEP + " {wildcards.shard} {run.shards}"

rule analyse:
    input: PLAN, run.played
    output: run.receipt("analyse-{study}")
    threads: 8
    shell: STEP + " {wildcards.study} {threads}"

rule load:
    input: PLAN, run.played, run.analysed
    output: run.receipt("load")
    threads: run.load_threads
    shell: STEP + " {threads}"

rule report:
    input: PLAN, run.analysis_of
    output: run.receipt("report-{study}")
    shell: STEP + " {wildcards.study}"

rule publish:
    input: PLAN, run.played, run.drafted
    output: run.receipt("publish")
    shell: STEP
