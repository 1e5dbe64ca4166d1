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

.PHONY: build web site tools play studio test lint prove bench install uninstall dist deb tarball windows vsix clean

# This embeds whichever pages have been built.
define build-kocka
@test -e bin/kocka || echo "Building. The first time takes a minute or two, as it compiles the SDL bindings."
go run ./tools/prebuild internal/toolchain/project/built
go build -tags prebuilt -ldflags '$(LDFLAGS)' -o bin/kocka ./cmd/kocka
endef

build: bin/kocka

bin/kocka: web site
	$(build-kocka)

# The web player's engine and script, which `go build` then embeds.
web: tools
	scripts/build-engine internal/frontend/web/built

# The studio's site, which is embedded too.
site: tools
	@scripts/need studio
	scripts/build-studio internal/frontend/studio/built

tools:
	@scripts/need build

# Playing does not wait for the studio, and needs no npm.
play: web
	$(build-kocka)
	bin/kocka

# `make studio DIR=~/my-game` opens that project.
DIR = my-game
studio: bin/kocka
	bin/kocka studio "$(DIR:~/%=$(HOME)/%)"

test:
	@scripts/need build test
	go test ./...

WASM_PACKAGES := ./internal/frontend/web/engine ./internal/frontend/studio/engine ./native ./tools/bench/busyframes

lint:
	@scripts/need build lint
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go vet ./...
	CGO_ENABLED=0 go vet ./...
	GOOS=js GOARCH=wasm go vet $(WASM_PACKAGES)
	go tool staticcheck ./...
	staticcheck=$$(go tool -n staticcheck) && GOOS=js GOARCH=wasm "$$staticcheck" $(WASM_PACKAGES)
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
	rm -rf bin dist internal/toolchain/project/built/* internal/frontend/web/built/* internal/frontend/studio/built/*
	rm -rf .tools/test .tools/*.wasm*
