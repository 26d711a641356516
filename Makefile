# A thin front to CMake. Each target installs the Debian packages that it lacks.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
PAGE ?= ON
WERROR ?= OFF
FUZZ_SECONDS ?= 300
# Only a new build folder takes this, so one that plain CMake made keeps working.
export CMAKE_GENERATOR ?= Ninja
CONFIGURE = cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DLOOPWRIGHT_PAGE=$(PAGE) -DLOOPWRIGHT_WERROR=$(WERROR)
BUILD = cmake --build build -j $(JOBS)
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS)

# Before LLVM 17 the leak check can crash on a shared library's thread-local storage, such as
# OpenMP's, whose size it misreads: https://github.com/google/sanitizers/issues/1322
export ASAN_OPTIONS ?= intercept_tls_get_addr=0
export LSAN_OPTIONS ?= suppressions=$(CURDIR)/tests/cli/leaks.supp:print_suppressions=0

.PHONY: all run test lint sanitize races neon-configured neon neon-kernels fuzz bench install dist windows release-test bare-debian clean

all: ## Build build/loopwright; PAGE=OFF leaves out the browser page
	@tools/install-packages build
	@test -f build/cmake_install.cmake && grep -qx 'LOOPWRIGHT_PAGE:BOOL=$(PAGE)' build/CMakeCache.txt || $(CONFIGURE)
	$(BUILD)

run: all ## Build, and solve a bundled level
	build/loopwright solve levels/examples/stairway.level
	@printf '\n%s\n' 'Next:' >&2
	@printf '  %s\n' 'build/loopwright studio   the game and the level studio, in your browser' \
	  'build/loopwright play     the game, in this terminal' >&2

test: ## Build and run every test
	@tools/install-packages build test
	$(CONFIGURE) -DLOOPWRIGHT_TESTS=ON
	$(BUILD) -t all tests
	$(CTEST) --test-dir build

lint: ## Run clang-format, clang-tidy, Biome and tsc
	@tools/install-packages build test lint
	tools/lint

sanitize: ## Run the C tests under AddressSanitizer and UndefinedBehaviorSanitizer
	@tools/install-packages build test lint
	cmake --preset sanitize
	cmake --build --preset sanitize -t tests
	$(CTEST) --test-dir build/sanitize -L unit

races: ## Run the C tests under ThreadSanitizer
	@tools/install-packages build test lint
	cmake --preset races
	cmake --build --preset races -t tests
	TSAN_OPTIONS=ignore_noninstrumented_modules=1 $(CTEST) --test-dir build/races -L unit

neon-configured:
	@tools/install-packages build neon
	tools/unpack-foreign arm64 build/neon/cmocka libcmocka0 libcmocka-dev
	cmake --preset neon

neon: neon-configured ## Run the library's tests on 64-bit Arm, under qemu-user
	cmake --build --preset neon -t tests
	$(CTEST) --test-dir build/neon

neon-kernels: neon-configured ## The same for the vector code and the pinned hash alone
	cmake --build --preset neon -t pinned_test solve_paths_test
	$(CTEST) --test-dir build/neon -R '^pinned_test$$'
	CMOCKA_TEST_FILTER='the_simd128_*' $(CTEST) --test-dir build/neon -R '^solve_paths_test$$'

fuzz: ## Fuzz every reader for FUZZ_SECONDS each
	@tools/install-packages build test lint
	JOBS=$(JOBS) tools/fuzz $(FUZZ_SECONDS)

bench: ## Measure the figures in docs/performance.md
	@tools/install-packages build test
	$(CONFIGURE) -DLOOPWRIGHT_TESTS=ON
	$(BUILD) -t all benchmarks
	bench/run

install: all ## Install under PREFIX
	cmake --install build --prefix "$(PREFIX)"

windows: ## Cross-compile the library with MinGW
	@tools/install-packages build dist
	cmake --preset windows
	cmake --build --preset windows

dist: all windows ## Make the .deb, the stand-alone page and the Godot add-on in build/dist
	cpack --config build/CPackConfig.cmake
	cp build/web/page/index.html build/dist/loopwright.html
	cmake build
	$(BUILD) -t godot_dist

release-test: dist ## Use what is installed and packaged, outside the checkout
	@tools/install-packages test release
	cd tests/release && python3 -B -m unittest -v install_test

bare-debian: ## Prove the README's commands in a new minimal Debian 12 (needs root)
	@tools/install-packages release
	tests/release/bare-debian

clean: ## Remove everything that was built
	rm -rf build
