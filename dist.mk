# Release archives. Each holds the program, its shell completion, the manual and the licences.
PLATFORMS ?= linux-amd64 linux-arm64 darwin-arm64
SHIPPED := LICENSE README.md CHANGELOG.md docs examples results hw/rtl/adapters
NOTICES := {{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}

.PHONY: dist $(PLATFORMS:%=dist-%)

dist: $(PLATFORMS:%=dist-%) ## release archives in dist/

$(PLATFORMS:%=dist-%): TARGET = CGO_ENABLED=0 GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*))
$(PLATFORMS:%=dist-%): STAGE = dist/pqbench-$*
$(PLATFORMS:%=dist-%): dist-%: build
	rm -rf $(STAGE) && mkdir -p $(STAGE)/completion $(STAGE)/licences
	$(TARGET) go build -trimpath -ldflags=-s -o $(STAGE)/pqbench ./cmd/pqbench
	$(PQBENCH) completion bash >$(STAGE)/completion/pqbench.bash
	$(PQBENCH) completion zsh >$(STAGE)/completion/_pqbench
	$(PQBENCH) completion fish >$(STAGE)/completion/pqbench.fish
	tar -cf - --exclude results/local $(SHIPPED) | tar -xf - -C $(STAGE)
	@$(TARGET) go list -deps -f '$(NOTICES)' ./cmd/pqbench | sort -u | while read -r module dir; do \
	  find "$$dir" -maxdepth 2 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -name 'ftl.txt' \) -exec cat {} + \
	    >$(STAGE)/licences/$$(echo $$module | tr / _).txt; done
	tar -czf $(STAGE).tar.gz -C dist $(notdir $(STAGE)) && rm -rf $(STAGE)
