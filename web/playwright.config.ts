import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // These only end a test that hangs. No test is of speed.
  timeout: 600_000,
  expect: { timeout: 200_000 },
});
