import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import builtInRules from "../rules/built-in.yaml?raw";

function sourcesIn(...folders: string[]): string[] {
  return folders.flatMap((folder) => {
    const path = join(import.meta.dirname, folder);
    const names = readdirSync(path).filter((name) => /(?<!\.test)\.ts$/.test(name));
    return names.map((name) => readFileSync(join(path, name), "utf8"));
  });
}

test("signals, links, tracing and findings name none of the platform's rules: those join in through traits", () => {
  const rules = sourcesIn(
    ...["api", "network", "nodes", "static-pods", "trust", "upgrade"].map((name) => `../rules/${name}`),
  );
  const ids = [
    ...rules.flatMap((source) => /^ {2}id: ("[\w-]+")/m.exec(source)?.[1] ?? []),
    // A crash is a general matter, like the rules of the workloads' folder.
    ...Array.from(builtInRules.matchAll(/^id: (?!process-crashed)(.+)/gm), ([, id]) => `"${id}"`),
  ];
  const engine = sourcesIn("signals", "links", "findings", "trace").join();
  expect(ids).toContain('"installer-failed"');
  expect(ids.filter((id) => engine.includes(id))).toEqual([]);
});
