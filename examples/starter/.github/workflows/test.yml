name: test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install the test tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make libcriterion-dev libgtest-dev
      - name: Install cuemu
        env:
          CUEMU_URL: ${{ vars.CUEMU_URL }}
        run: |
          git clone --depth 1 "$CUEMU_URL" /opt/cuemu
          /opt/cuemu/dev build
          cmake --install /opt/cuemu/build
      - uses: actions/checkout@v4
      - name: Test
        run: |
          cmake -S . -B build -DCMAKE_BUILD_TYPE=Debug
          cmake --build build --parallel
          ctest --test-dir build --output-on-failure
      - name: Test with other pitches and addresses
        env:
          CUEMU_OPTIONS: seed=${{ github.run_number }}
        run: ctest --test-dir build --output-on-failure
