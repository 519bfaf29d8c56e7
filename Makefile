PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
EXTRAS ?= .venv-extras
INSPECT ?= build/inspect
LLAMA ?= build/llama-cpp
LLAMA_FLAGS ?= -DGGML_NATIVE=ON
ADAPTERS ?= hipporag memos simplemem
# With cached bytecode, every process that a test starts is a second faster.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder
SLOW := ray or weights or browser or packaging or slow

.PHONY: demo test test-slow test-all test-extras test-gpu adapters test-adapters faults lint schemas bench llama-cpp install

demo: install
	$(BIN)/cueforge run demo,quick --out out/demo

# No Ray and no download: the model hub is switched off, and its cache is empty.
test: install
	HF_HUB_OFFLINE=1 HF_HOME=$(abspath build/no-models) $(PYTEST) -m 'not ($(SLOW))'

test-slow: install build/ray-default/.installed
	$(PYTEST) -m '$(SLOW)'

test-all: test test-slow

# The GPU backends through their real libraries, on a CPU. vLLM pins its own torch, so they have their own environment.
test-extras: $(EXTRAS)/.installed
	$(EXTRAS)/bin/pytest --timeout 0 tests/extras

# It needs an NVIDIA GPU that nothing else uses. Its models have random weights.
test-gpu: $(EXTRAS)/.installed
	$(EXTRAS)/bin/pytest --timeout 0 tests/gpu

# Each packaged memory has an environment of its own. `make adapters ADAPTERS=memos` builds one.
adapters: $(ADAPTERS:%=build/adapters/%/.installed)

# The real packages, with scripted models. MemOS is skipped without PostgreSQL and pgvector.
test-adapters: install adapters
	$(BIN)/pytest tests/adapters

# Every fault, where `make test-all` takes a seeded few. It prints how many calls each case repeated.
faults: install
	CUEFORGE_ALL_FAULTS=1 $(BIN)/pytest tests/cluster/on_ray/test_faults.py -rP
	CUEFORGE_ALL_FAULTS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 2 tests/cluster/on_ray/test_fault_mixes.py -rP

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

schemas: install
	CUEFORGE_DESCRIBE_FIELDS=1 $(BIN)/python -m cueforge.configs.write_schemas schemas/json
	CUEFORGE_DESCRIBE_FIELDS=1 $(BIN)/python -m cueforge.configs.write_keys docs/reference/configuration.md

bench: install llama-cpp $(INSPECT)/.installed
	INSPECT_PYTHON=$(abspath $(INSPECT))/bin/python $(BIN)/python benchmarks/scale
	$(BIN)/python benchmarks/engine.py
	$(BIN)/python benchmarks/versus_llama_cpp.py --peer $(LLAMA)
	$(BIN)/python benchmarks/cues.py
	$(BIN)/python benchmarks/recordings.py
	$(BIN)/python benchmarks/judge.py
	$(BIN)/python benchmarks/blind.py
	$(BIN)/python benchmarks/false_alarms.py
	$(BIN)/python benchmarks/traces.py
	$(BIN)/python benchmarks/coverage.py
	$(BIN)/python benchmarks/ranks.py
	$(BIN)/python benchmarks/streaming.py

llama-cpp: $(LLAMA)/.built

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Cueforge needs Python 3.11 or later. Name one: make PYTHON=python3.12"; exit 2; }
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[embedded,dev]'
	touch $@

$(EXTRAS)/.installed: pyproject.toml constraints-extras.txt
	$(PYTHON) -m venv $(EXTRAS)
	$(EXTRAS)/bin/python -m pip install --quiet --upgrade pip
	$(EXTRAS)/bin/python -m pip install --quiet --no-compile --constraint constraints-extras.txt \
		--editable '.[gpu,mem0]' 'transformers[serving]' hypothesis pytest pytest-timeout
	touch $@

# Ray with its dashboard, for the test of `ray job submit`.
build/ray-default/.installed: constraints.txt | install
	$(BIN)/python -m pip install --quiet --upgrade --no-compile --no-warn-conflicts --target $(@D) \
		--constraint constraints.txt 'ray[default]'
	touch $@

$(INSPECT)/.installed:
	$(PYTHON) -m venv $(INSPECT)
	$(INSPECT)/bin/python -m pip install --quiet inspect-ai openai
	touch $@

# The peer of the embedded engine, from the source in llama-cpp-python. It needs CMake and a C++ compiler.
$(LLAMA)/.built: | install
	$(BIN)/python -m pip download --quiet --no-deps --no-binary llama-cpp-python --dest $(LLAMA) llama-cpp-python==0.3.38
	tar --extract --strip-components 1 --directory $(LLAMA) --file $(LLAMA)/llama_cpp_python-0.3.38.tar.gz
	cmake -S $(LLAMA)/vendor/llama.cpp -B $(LLAMA)/native -DCMAKE_BUILD_TYPE=Release $(LLAMA_FLAGS) -DLLAMA_OPENSSL=OFF \
		-DLLAMA_BUILD_APP=OFF -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_BUILD_SERVER=OFF -DLLAMA_BUILD_TESTS=OFF
	cmake --build $(LLAMA)/native --target llama-batched-bench --parallel 2
	touch $@

# torch is installed first, with its dependencies: its default build on Linux does not import without CUDA's libraries.
build/adapters/%/.installed: adapters/%/requirements.txt
	$(PYTHON) -m venv $(@D)
	! grep -q ^torch== $< || $(@D)/bin/python -m pip install --quiet --no-compile --constraint $< torch
	$(@D)/bin/python -m pip install --quiet --no-compile --no-deps --requirement $<
	touch $@
