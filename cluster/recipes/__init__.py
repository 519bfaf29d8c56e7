"""Recipes that start a cluster with Slurm, KubeRay or virtual machines, and run a job on it."""
