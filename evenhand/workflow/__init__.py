"""The steps that the Snakefile calls, and the results folder that they fill."""
