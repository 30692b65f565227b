// An installer's lines have no format of their own, only logrus's. So its output is known by what it says.

/** `ERROR `, `ERRO[0012] `, or `time="…" level=error msg=`, perhaps indented or quoted as in a mail. */
const HEAD =
  /^[\s>]{0,12}(?:(?:DEBUG?|INFO|WARN(?:ING)?|ERROR?|FATAL?)(?:\[[^\]]{1,40}\])? +|(?:time="[^"]{1,40}" )?level=\w{4,7} msg="?)/;

/** From openshift/installer: cmd/openshift-install, pkg/asset/store, pkg/gather/service and pkg/agent. */
const OPENINGS = [
  "OpenShift Installer ",
  "Credentials loaded from",
  "Consuming .{1,60} from target directory",
  "(?:Creating|Destroying) (?:the )?(?:infrastructure|bootstrap) resources",
  "Waiting up to \\S+ (?:\\(until .{1,30}\\) )?for ",
  "failed to (?:fetch|load|generate) (?:[A-Z][\\w -]{1,60}:|asset |dependency )",
  "failed to (?:initialize the cluster|wait for bootstrapping|create install config)",
  "Bootstrap (?:failed to complete|gather logs|Kube API|status)",
  "Failed (?:waiting for Kubernetes API|to wait for bootstrapping)",
  "Attempted to gather ",
  "Pulling (?:debug logs|VM console logs)",
  "The bootstrap machine ",
  "Cluster operator [\\w-]+ \\w+ is (?:True|False|Unknown) with",
  "Cluster initialization failed",
  "(?:Install|Cluster bootstrap is) complete",
  "Cluster is (?:not )?ready for install",
  "(?:Host \\S+|Cluster) validation",
  "Host:? \\S+,? (?:updated status|reached installation stage)",
  "The rendezvous host IP",
  "Waiting for cluster install to initialize",
  "Assisted installer started",
  "Start running Assisted-Controller",
];
const OPENING = new RegExp(`^\\s*(?:${OPENINGS.join("|")})`);
/** After any prompt. */
const COMMAND =
  /(?:^|[\s/])openshift-(?:baremetal-)?install(?:-fips)?\s.{0,200}?\b(?:create|wait-for|gather|destroy)\s+[a-z]/;

export const INSTALLER_FILE = /(?:^|\/)(?:\.?openshift_install[^/]*\.log|assisted-installer[^/]*\.logs?)(?:\.\w+)?$/;

export function isInstallerLine(line: string): boolean {
  const head = HEAD.exec(line);
  return head !== null && OPENING.test(line.slice(head[0].length));
}

export function runsInstaller(line: string): boolean {
  return COMMAND.test(line);
}
