import type { SourceKind } from "../../model/logs";
import { INSTALLER_FILE, isInstallerLine, runsInstaller } from "../../parse/log/installer-wording";
import { Clock, Level, type LineHead } from "../../parse/log/line-head";

const ANSIBLE = /^(?:.{0,80}\| {1,2})?(?:TASK \[|PLAY \[|PLAY RECAP|fatal: \[)/;
const OC_HEADING = /^(?:(?:NAME|NAMESPACE|LAST SEEN)\s+[A-Z]{3}|Name: {2,}\S)/;
const GO_PANIC = /^(?:panic|fatal error): /;
const TELLING_LINES = 2000;
const TELLING_BYTES = 300;

/** What a file is, by its lines, where its path does not say. */
export class KindGuess {
  /** It reads like what `oc get` or `oc describe` prints, or quotes a log. */
  toolOutput = false;
  private found: SourceKind = "text";
  private lines = 0;
  private levelled = 0;
  private ranInstaller = false;

  constructor(private readonly path: string) {}

  /** For an envelope that leaves no doubt. Any other kind says more than "log". */
  settle(kind: SourceKind): void {
    if (kind !== "log" || this.found === "text") this.found = kind;
  }

  see(bytes: Buffer, start: number, end: number, head: LineHead): void {
    if (this.found !== "text" && this.found !== "log") return;
    if (head.payload === "audit") this.found = "audit";
    else if (head.envelope === "console") this.found = "console";
    else if (head.clock !== Clock.none) this.found = "log";
    if (start === end || ++this.lines > TELLING_LINES || head.payload === "klog") return;
    const opening = bytes.toString("latin1", head.body, Math.min(end, head.body + TELLING_BYTES));
    if (ANSIBLE.test(opening)) this.found = "ansible";
    else if (isInstallerLine(opening) || (this.ranInstaller && head.level !== Level.unstated)) this.found = "installer";
    else if (OC_HEADING.test(opening)) this.toolOutput = true;
    else if (head.level !== Level.unstated || GO_PANIC.test(opening)) this.levelled++;
    else this.ranInstaller ||= runsInstaller(opening);
    this.toolOutput ||= this.levelled > 0;
  }

  get kind(): SourceKind {
    if (this.found !== "log" && (this.found !== "text" || this.levelled === 0)) return this.found;
    if (INSTALLER_FILE.test(this.path)) return "installer";
    // Someone's notes may quote a line of a log too.
    return this.levelled * 2 >= this.lines || /\.log(?:\.gz)?$/.test(this.path) ? "log" : this.found;
  }
}
