"""study.yaml -> plan -> simulate -> analyse -> load and report -> publish

`evenhand run` starts this workflow, and so does plain `snakemake --cores 2`, which takes
`--config studies=FILE games=N results=DIR`. Each rule runs the method of the same name in
evenhand/workflow/steps.py, and its output is a receipt for that step.
"""

from evenhand.workflow.wiring import STEP, Run

run = Run.for_snakefile(config, workflow)

workdir: run.folder.root
localrules: plan, compile, publish

onstart: run.begin()
onsuccess: run.end()

rule all:
    input: run.published

rule compile:
    input: run.before_compiling
    output: run.receipt("compile-{unit}")
    shell: STEP + " {wildcards.unit}"

# With precision, adapt or exploit, what is played in one stage decides the plan for the next.
rule plan:
    input: lambda wildcards: run.played_before(int(wildcards.stage))
    output: run.receipt("plan-{stage}.json")
    shell: STEP + " {wildcards.stage}"

rule simulate:
    input: run.receipt("plan-{stage}.json"), run.compiled
    output: run.receipt("simulate-{stage}-{shard}")
    params: shards=lambda wildcards: run.shards[int(wildcards.stage)]
    shell: STEP + " {wildcards.shard} {params.shards}"

rule analyse:
    input: run.played
    output: run.receipt("analyse-{study}")
    threads: run.analyse_threads
    shell: STEP + " {wildcards.study} {threads}"

rule load:
    input: run.played, run.analysed
    output: run.receipt("load")
    threads: run.load_threads
    shell: STEP + " {threads}"

rule report:
    input: run.analysis_of
    output: run.receipt("report-{study}")
    shell: STEP + " {wildcards.study}"

rule publish:
    input: run.played, run.drafted
    output: run.receipt("publish")
    shell: STEP
