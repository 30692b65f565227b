// Each command loads its own code when it runs, so that `analyze` never waits for Next or a database driver.
import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../model/errors";
import type { WebOptions } from "../server/http/web-server";
import { type Environment, SettingsError } from "../server/settings";
import { VERSION } from "../server/version";
import { printable } from "./terminal";

const EXIT = { done: 0, failed: 1, wrongUsage: 2 } as const;

interface ServiceFlags {
  host?: string;
  port?: string;
  data?: string;
  allowUnauthenticated?: true;
}

/** A flag is its environment variable, and wins over it. */
function withFlags({ host, port, data, allowUnauthenticated }: ServiceFlags): Environment {
  const flags = {
    GATHERLINE_HOST: host,
    GATHERLINE_PORT: port,
    GATHERLINE_DATA: data,
    GATHERLINE_ALLOW_UNAUTHENTICATED: allowUnauthenticated && "true",
  };
  return { ...process.env, ...Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined)) };
}

function defineProgram(web: WebOptions): Command {
  const program = new Command("gatherline")
    .description("Timeline, root-cause findings and comparison for OpenShift must-gathers.")
    .version(VERSION)
    .showHelpAfterError("Run `gatherline --help` for usage.")
    .addHelpText("after", "\nExit status: 0 done, whatever was found; 1 unusable input or a failure; 2 wrong usage.")
    .exitOverride();
  const dataHelp = "folder for archives and the catalogue (GATHERLINE_DATA; default: your data directory)";
  program
    .command("serve")
    .description("serve the dashboard and its API")
    .argument("[path...]", "archives or folders to open in place, or URLs to import, each as an archive of its own")
    .option("--host <address>", "address to listen on (GATHERLINE_HOST; default: 127.0.0.1)")
    .option("--port <number>", "port to listen on, or 0 for any free one (GATHERLINE_PORT; default: 3000)")
    .option("--data <dir>", dataHelp)
    .option("--allow-unauthenticated", "listen beyond loopback without sign-in (GATHERLINE_ALLOW_UNAUTHENTICATED)")
    .action(async (paths: string[], flags: ServiceFlags) =>
      (await import("./serve")).runServe(paths, withFlags(flags), web),
    );
  program
    .command("worker")
    .description("index archives from a shared PostgreSQL queue")
    .option("--data <dir>", dataHelp)
    .action(async (flags: ServiceFlags) => (await import("./serve")).runWorker(withFlags(flags)));
  program
    .command("analyze")
    .description("index archives, folders, loose files or URLs as one upload, and print the findings")
    .argument("<path...>")
    .option("--json", "print {archive, findings} as JSON")
    .option("--cluster <key>", "which of several clusters in the upload (default: the largest)")
    .action(async (paths: string[], options) => (await import("./analyze")).runAnalyze(paths, options));
  program
    .command("compare")
    .description("index two archives or folders, and print what differs, most telling first")
    .argument("<a>")
    .argument("<b>")
    .option("--json", "print {differences} as JSON")
    .action(async (a: string, b: string, options) => (await import("./compare")).runCompare(a, b, options));
  program
    .command("sql")
    .description("index an archive or folder, and print the result of one SELECT over its views")
    .argument("<path>")
    .argument("<query>")
    .option("--json", "print {columns, rows, truncated} as JSON")
    .option("--cluster <key>", "which of several clusters in the upload (default: the largest)")
    .action(async (path: string, query: string, options) => (await import("./sql")).runSql(path, query, options));
  program
    .command("mcp")
    .description("let an assistant read archives, by the Model Context Protocol over stdio")
    .argument("[path...]", "archives, folders or URLs, each as an archive of its own (default: the data folder's)")
    .option("--data <dir>", dataHelp)
    .action(async (paths: string[], flags: ServiceFlags) =>
      (await import("./mcp")).runMcp(paths, withFlags(flags), web),
    );
  return program;
}

function report(error: unknown): number {
  // Commander has printed its own.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage;
  const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause) || String(error.cause)})` : "";
  process.stderr.write(`gatherline: ${printable(messageOf(error) + cause)}\n`);
  const expected = error instanceof InputError || error instanceof SettingsError;
  if (!expected && process.env.GATHERLINE_LOG_LEVEL === "debug") console.error(error);
  return error instanceof SettingsError ? EXIT.wrongUsage : EXIT.failed;
}

export async function runProgram(web: WebOptions): Promise<never> {
  // A reader such as `head` may leave before we have finished.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exit(report(error));
  });
  // With nobody reading the log, reporting that there would fail in turn, for ever.
  process.stderr.on("error", () => {});
  const status = await defineProgram(web)
    .parseAsync()
    .then(() => EXIT.done, report);
  // Exiting drops whatever a pipe has not yet taken.
  for (const stream of [process.stdout, process.stderr]) await new Promise((resolve) => stream.write("", resolve));
  process.exit(status);
}
