# Kocka-16. `make play` and `make test` install whatever they are missing.

PREFIX ?= /usr/local
COMMIT := $(shell git describe --always --dirty --abbrev=12 2>/dev/null)
# Packages count commits, so that a later one always upgrades an earlier.
VERSION := 0.$(shell git rev-list --count HEAD 2>/dev/null || echo 0)
LDFLAGS := -X main.commit=$(COMMIT)

# scripts/need puts Go here if the machine's own is too old.
export PATH := $(CURDIR)/.tools/go/bin:$(PATH)
# With -trimpath, every job and every clone shares one build cache.
export GOFLAGS := -trimpath

.PHONY: build web tools play test lint prove bench install uninstall dist deb tarball windows vsix clean

build: bin/kocka

bin/kocka: tools web
	@test -e $@ || echo "Building. The first time takes a minute or two, as it compiles the SDL bindings."
	go run ./tools/prebuild internal/toolchain/project/built
	go build -tags prebuilt -ldflags '$(LDFLAGS)' -o $@ ./cmd/kocka

# The web player's engine and script, which `go build` then embeds.
web: tools
	scripts/build-engine internal/frontend/web/built

tools:
	@scripts/need build

play: bin/kocka
	bin/kocka

test:
	@scripts/need build test
	go test ./...

lint:
	@scripts/need build lint
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go vet ./...
	CGO_ENABLED=0 go vet ./...
	GOOS=js GOARCH=wasm go vet ./internal/frontend/web/engine ./native ./tools/bench/busyframes
	go tool staticcheck ./...
	scripts/need-packages
	cd internal/frontend && npm run lint

# The long campaigns and proofs, whole. `make test` runs samples of them.
prove:
	@scripts/need build test
	KOCKA_PROVE=1 go test -count=1 -timeout 3h ./...

# `make bench SECTIONS="picture tetris"` measures only those.
bench: bin/kocka
	@scripts/need bench
	go run ./tools/bench $(SECTIONS)

install: bin/kocka
	packaging/install '$(DESTDIR)$(PREFIX)'

uninstall:
	packaging/install --remove '$(DESTDIR)$(PREFIX)'

dist: deb tarball windows vsix

deb tarball: bin/kocka
	@scripts/need $@
	packaging/$@ $(VERSION)

windows: bin/kocka
	@scripts/need windows
	LDFLAGS='$(LDFLAGS)' packaging/windows $(VERSION)

# The extension for VS Code.
vsix:
	@scripts/need $@
	mkdir -p dist
	cd editors/vscode && npm ci --no-audit --no-fund --ignore-scripts && npm run package -- --out ../../dist/kocka.vsix

clean:
	rm -rf bin dist internal/toolchain/project/built/* internal/frontend/web/built/*
