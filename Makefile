# Kocka-16. `make play` and `make test` install whatever they are missing.

PREFIX ?= /usr/local
COMMIT := $(shell git describe --always --dirty --abbrev=12 2>/dev/null)
LDFLAGS := -X main.commit=$(COMMIT)

# scripts/need puts Go here if the machine's own is too old.
export PATH := $(CURDIR)/.tools/go/bin:$(PATH)

.PHONY: build play test lint prove bench clean tools

build: bin/kocka

bin/kocka: tools
	@test -e $@ || echo "Building. The first time takes a minute or two, as it compiles the SDL bindings."
	go build -trimpath -ldflags '$(LDFLAGS)' -o $@ ./cmd/kocka

tools:
	@scripts/need build

play: bin/kocka
	bin/kocka

test:
	@scripts/need build test
	go test ./...

lint: tools
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go vet ./...
	CGO_ENABLED=0 go vet ./...
	go tool staticcheck ./...

# The long campaigns and proofs, whole. `make test` runs samples of them.
prove:
	@scripts/need build test
	KOCKA_PROVE=1 go test -count=1 -timeout 3h ./...

# `make bench SECTIONS="picture tetris"` measures only those.
bench: bin/kocka
	@scripts/need bench
	go run ./internal/bench $(SECTIONS)

clean:
	rm -rf bin dist
