"""The names of the baselines and of the built-in memories."""

# `no-context` reads no history and the other baselines read gold, so none of them is a Memory.
BASELINES = "no-context", "words-only", "oracle", "oracle-perceived", "oracle-media"
NO_CONTEXT, WORDS_ONLY, ORACLE, ORACLE_PERCEIVED, ORACLE_MEDIA = BASELINES

FUSION, LEDGER = "fusion-rag", "ledger"

BUILT_IN = {
    name: f"{__name__}.{place}"
    for name, place in {
        "full": "plain:Full",
        "fifo": "plain:Fifo",
        "naive-rag": "plain:NaiveRag",
        "bm25": "bm25:Bm25",
        FUSION: "fusion:FusionRag",
        "generative-agents": "generative_agents:GenerativeAgents",
        "reflexion": "reflexion:Reflexion",
        "memgpt": "memgpt:MemGpt",
        "a-mem": "a_mem:AMem",
        "memoryos": "memoryos:MemoryOs",
        "full-mm": "full_mm:FullMm",
        "murag": "murag:MuRag",
        "universal-rag": "universal_rag:UniversalRag",
        "ngm": "ngm:Ngm",
        "augustus": "augustus:Augustus",
        "visualmem": "visualmem.memory:VisualMem",
        "mem0": "mem0:Mem0",
        LEDGER: "ledger.memory:Ledger",
    }.items()
}
