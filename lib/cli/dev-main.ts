import { runProgram } from "./program";

await runProgram({ appDir: process.cwd(), development: true });
