import { expect, test } from "vitest";
import { LOG_LEVELS } from "../../model/contract";
import { inferLevel, LEVEL_HINTS } from "./levels";

test.each([
  ["/opt/bin/plugin: error while loading shared libraries: libz.so.1", "error"],
  ["Failed to start Kubernetes Kubelet.", "error"],
  ["Unable to connect to the server", "error"],
  ["panic: runtime error: index out of range", "fatal"],
  ["fatal: [host]: FAILED! => {", "fatal"],
  ["Warning: failed to read the cache", "warning"],
  ["ok=12 changed=3 failed=0", "info"],
  ["synced with 0 errors", "info"],
  ["done, error=<nil>", "info"],
  ["+ curl --fail https://example.test", "info"],
  ["serving /var/www/error/index.html", "info"],
])("%s is %s", (message, level) => {
  expect(LOG_LEVELS[inferLevel(message)]).toBe(level);
  if (level !== "info") expect(LEVEL_HINTS.some((hint) => message.toLowerCase().includes(hint))).toBe(true);
});
