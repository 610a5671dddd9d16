PQBENCH := bin/pqbench
NEXT := results/local/next
HEADLINE := ml-kem-768,saber,ntruhrss701
CATEGORY3 := ml-kem-768,saber,ntruhps4096821
MLKEM := ml-kem-512,ml-kem-768,ml-kem-1024
BALANCED := kyber_ntt saber_mul ntru_mul
MULTIPLIERS := $(foreach preset,compact balanced fast,$(BALANCED:=:$(preset))) kyber_ntt:lean

.PHONY: run test build setup lint verify mutants exchanges answers test-long bench results tables

run: setup ## verify, measure and rank the three balanced multipliers
	@$(PQBENCH) run

test: setup ## the tests; those that need an optional tool are skipped without it, except in CI
	RAPID_SEED=1 go test -timeout 80m ./...

build:
	@go build -o $(PQBENCH) ./cmd/pqbench

setup: build
	@$(PQBENCH) setup >&2

lint: ## the Go linters; the tests run Verilator's
	go build ./...
	go vet -tags long ./...
	golangci-lint run --timeout 20m

verify: setup ## every check on every build, and on the netlist of every preset
	$(PQBENCH) verify --all
	$(PQBENCH) verify --all --scheme $(HEADLINE) --check netlist --vectors 8

mutants: setup ## prove the checks on mutated RTL
	go test -tags long -timeout 2h -v -run TestMutants ./host/verify

exchanges: setup ## random key exchanges on the KEM cores: 10,000 a family, and 1,000 for each NTRU set
	go test -tags long -timeout 8h -v -run TestManyExchanges ./cmd/pqbench

answers: setup ## every known answer under PQBENCH_TESTDATA on the KEM cores
	go test -tags long -timeout 8h -v -run TestEveryOutsideAnswer ./cmd/pqbench

test-long: setup ## the other tests that are too slow for CI
	RAPID_SEED=1 go test -tags long -timeout 8h -skip 'TestMutants|TestManyExchanges|TestEveryOutsideAnswer' ./...

bench: setup ## measure the tables of docs/speed.md, and rewrite the first
	go test -tags long -timeout 1h -run '^$$' -bench Commands -benchtime 1x ./cmd/pqbench
	go test -run '^$$' -bench Simulation -benchtime 2x ./host/job

results: setup ## measure everything that results/ publishes; on a quiet machine, for about two hours
	rm -rf $(NEXT)
	$(PQBENCH) run $(MULTIPLIERS) ntru_ring saber_kem ntru_kem ntru_kem:compact --out $(NEXT) >/dev/null
	$(PQBENCH) run ntru_ring:fast --scheme ntruhps4096821 --out $(NEXT) >/dev/null
	$(PQBENCH) run ntru_ring:fast --scheme ntruhps2048509,ntruhps2048677,ntruhrss701 --flow none --out $(NEXT) >/dev/null
	$(PQBENCH) run mlkem --scheme $(MLKEM) --out $(NEXT) >/dev/null
	$(PQBENCH) run mlkem --scheme kyber512,kyber768,kyber1024 --flow none --out $(NEXT) >/dev/null
	$(PQBENCH) run $(BALANCED) --scheme $(HEADLINE) --op mul --flow ecp5 --out $(NEXT) >/dev/null
	$(PQBENCH) run $(BALANCED) --scheme $(HEADLINE) --op mul --flow asic --out $(NEXT) >/dev/null
	$(PQBENCH) rank $(NEXT) --measure >/dev/null
	$(PQBENCH) handshake --out $(NEXT) >/dev/null
	$(PQBENCH) report $(NEXT) --format json --out results/records.json
	$(MAKE) tables

tables: build ## redraw the README's tables and the plots from results/
	$(PQBENCH) report results --update README.md --update results/README.md
	$(PQBENCH) report results --kind core --op mul --flow xc7 --scheme $(CATEGORY3) --published --out results/plots/latency-area.svg
	$(PQBENCH) report results --kind codesign --category 3 --out results/plots/codesign.svg
	$(PQBENCH) rank results --published --category 1,3,5 --format svg --out results/plots

include dist.mk
