BIN := .venv/bin
UV := .tools/bin/uv
MODEL := models/hotel.tar.gz
MISHEARD := {"context": ["utter_ask_ville"], "asr": {"words": [{"word": "à", "confidence": 0.93}, {"word": "lion", "confidence": 0.41}]}}

export RASA_TELEMETRY_ENABLED := false
export TF_CPP_MIN_LOG_LEVEL := 3

.PHONY: install demo test media lock

install: .venv/installed

demo: install
	PYTHONWARNINGS=ignore $(BIN)/rasa train --fixed-model-name hotel
	@printf '\nThe caller said "à Lyon". The recogniser heard "à lion", and the model understands:\n'
	@echo '$(MISHEARD)' | $(BIN)/slu parse $(MODEL)
	@printf '\nWhere it cannot tell, the bot asks. In this call the recognitions are made up:\n'
	@PYTHONWARNINGS=ignore $(BIN)/python -m benchmarks.sample_call $(MODEL)
	@printf '\nError rates on the sample test set (model-written text, synthetic speech, real Whisper output):\n'
	@$(BIN)/slu evaluate $(MODEL) data/media/test.jsonl --report results/report.html

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

# Needs the licensed corpus: see docs/media.md.
media: install
	$(BIN)/python -m benchmarks.confidences data/media@train data/media@dev data/media@test

lock: $(UV)
	$(UV) pip compile --quiet --python-version 3.10 --no-header --no-annotate \
		pyproject.toml --all-extras --group dev --output-file requirements.lock

# The lock is made on Linux. As constraints, it lets other systems choose their own builds.
.venv/installed: requirements.lock pyproject.toml | $(UV)
	$(UV) venv --quiet --allow-existing --python 3.10 .venv
	$(UV) pip install --quiet --compile-bytecode --python .venv --constraint requirements.lock \
		--editable '.[audio,dask,encoder,harvest,rasa,spacy,transcribe]' --group dev
	$(BIN)/python -m compileall -q slu rasa_components
	touch $@

# A uv of our own, since pyenv hides one that was installed for another Python.
$(UV):
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv
