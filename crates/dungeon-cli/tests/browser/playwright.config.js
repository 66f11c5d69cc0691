import path from "node:path";
import { launchOptions, TARGET } from "./launch.js";

// The limits only end a test that hangs; speed is measured by bench.js.
export default {
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: "list",
  outputDir: path.join(TARGET, "browser-tests"),
  // `serve` and the site share their pages and routes, so a test runs once, against the site. A tag
  // sends it to `serve` instead (@serve) or as well (@both).
  projects: [
    // These take longest, so they start first. They run one at a time, beside the others.
    { name: "slow", testMatch: "slow.spec.js", workers: 1 },
    { name: "site", testIgnore: "slow.spec.js", grepInvert: /@serve/ },
    { name: "serve", grep: /@serve|@both/ },
  ],
  use: { launchOptions: launchOptions(), viewport: { width: 1280, height: 900 } },
};
