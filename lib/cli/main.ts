#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { runProgram } from "./program";

await runProgram({ appDir: fileURLToPath(new URL("..", import.meta.url)), development: false });
