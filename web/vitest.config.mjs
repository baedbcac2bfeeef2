export default {
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/support/serve.mjs",
    setupFiles: "tests/support/before.mjs",
    pool: "threads",
    allowOnly: false,
    expect: { requireAssertions: true },
    restoreMocks: true,
    // The tests' own clock is fake. These only bound the real requests on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
};
