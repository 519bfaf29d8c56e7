"""Import and export of other benchmarks' file formats."""

# The values of --format. They are defined apart from the readers, which are too slow to import for --help.
NAMES = "cue-mem", "mem-gallery", "memlens", "visualmem", "locomo", "longmemeval"
CUE_MEM, MEM_GALLERY, MEMLENS, VISUALMEM, LOCOMO, LONGMEMEVAL = NAMES
