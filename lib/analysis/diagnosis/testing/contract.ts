import { expect } from "vitest";
import type { DetailedFinding } from "../../../model/findings";

/** What holds of all findings. `textOf` gives a file of the upload, or nothing where it cannot be checked. */
export function expectSound(findings: readonly DetailedFinding[], textOf: (path: string) => string | undefined): void {
  expect(new Set(findings.map(({ id }) => id)).size).toBe(findings.length);
  for (const { title, explanation, nextSteps, chain, context, severity, status } of findings) {
    expect([title, explanation, ...nextSteps].join("\n")).not.toMatch(/\b(?:undefined|NaN)\b/);
    if (severity === "critical") expect(status).toBe("active");
    for (const [position, { causedBy, why, evidence }] of chain.entries()) {
      if (position === 0) expect(causedBy).toBeNull();
      else expect([causedBy !== null && causedBy < position, Boolean(why)]).toEqual([true, true]);
      expect(evidence).not.toEqual([]);
    }
    for (const { path, line, text } of [...context, ...chain.flatMap(({ evidence }) => evidence)]) {
      const lines = textOf(path)?.split("\n", line);
      expect(text.trim()).not.toBe("");
      if (lines) expect(lines[line - 1], `${path}:${line}`).toContain(text);
    }
  }
}
