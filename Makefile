# A thin front to CMake. Each target installs the Debian packages that it lacks.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS)

.PHONY: all run test lint sanitize bench clean

all: ## Build build/loopwright
	@tools/install-packages build
	@test -f build/build.ninja || cmake --preset release -DLOOPWRIGHT_TESTS=OFF
	cmake --build --preset release

run: all ## Build, and solve a bundled level
	build/loopwright solve levels/examples/stairway.level
	@printf '\n%s\n' 'Next:' >&2
	@printf '  %s\n' 'build/loopwright studio   the game and the level studio, in your browser' \
	  'build/loopwright play     the game, in this terminal' >&2

test: ## Build and run every test
	@tools/install-packages build test
	cmake --preset release -DLOOPWRIGHT_TESTS=ON
	cmake --build --preset release -t all tests
	$(CTEST) --test-dir build

lint: ## Run clang-format, clang-tidy, Biome and tsc
	@tools/install-packages build test lint
	tools/lint

sanitize: ## Run the C tests under AddressSanitizer and UndefinedBehaviorSanitizer
	@tools/install-packages build test lint
	cmake --preset sanitize
	cmake --build --preset sanitize -t tests
	$(CTEST) --test-dir build/sanitize -L unit

bench: ## Measure the figures in docs/performance.md
	@tools/install-packages build test
	cmake --preset release -DLOOPWRIGHT_TESTS=ON
	cmake --build --preset release -t all benchmarks
	bench/run

clean: ## Remove everything that was built
	rm -rf build
