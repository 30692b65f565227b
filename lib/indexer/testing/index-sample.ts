// Runs bundled, in a process of its own: under the test runner's module loader indexing is much slower.
import { basename } from "node:path";
import { buildIndex } from "../build-index";
import { tuneEngine } from "../tune-engine";

tuneEngine();
const [file, outDir] = process.argv.slice(2) as [string, string];
await buildIndex({ parts: [{ name: basename(file), file }], outDir, threads: 1 });
