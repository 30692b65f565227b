import { ANY_FILE, data, type Layout, log, type Names, PLAIN, RESOURCES, type Rule, rule, UNKNOWN } from "./rule";

/** Early 2019 bundles have no container id in the name. */
const CONTAINER_LOG = /^(?<container>.+?)(?:-[0-9a-f]{12,64})?\.log$/;

function hostRules(host: string): Rule[] {
  const nodeOf = (names: Names): string => names.node ?? "bootstrap";
  return [
    rule(`${host}/journals`, /^(?<unit>.+?)(?:\.service)?\.log$/, (names) =>
      log({ kind: "journal", node: nodeOf(names), unit: names.unit === "journal" ? null : names.unit }),
    ),
    // The temporary control plane's own copies, which outlast its containers.
    rule(`${host}/containers/bootstrap-control-plane`, /^(?<container>.+?)(?<audit>-audit.*)?\.log$/, (names) =>
      names.audit
        ? log({ kind: "audit", node: nodeOf(names), unit: names.container })
        : log({ kind: "container", node: nodeOf(names), container: names.container }),
    ),
    rule(`${host}/containers|pods`, CONTAINER_LOG, (names) =>
      log({ kind: "container", node: nodeOf(names), container: names.container }),
    ),
    rule(`${host}/containers`, /\.inspect$/, (names) => data("container-inspect", nodeOf(names))),
    rule(`${host}/pods`, /\.inspect$/, PLAIN),
    rule(`${host}/services`, /\.json$/, (names) => data("bootstrap-service", nodeOf(names))),
    rule(`${host}/network`, /^hostname\.txt$/, (names) => data("hostname", nodeOf(names))),
    rule(`${host}/network|rpm-ostree`, ANY_FILE, PLAIN),
    rule(host, /^failed-units\.txt$/, (names) => data("failed-units", nodeOf(names))),
    ...unitStatusRules(`${host}/unit-status`, nodeOf),
  ];
}

function unitStatusRules(folders: string, nodeOf: (names: Names) => string): Rule[] {
  return [
    rule(folders, /^(?<unit>.+?)(?:\.service)?\.log$/, (names) =>
      log({ kind: "journal", node: nodeOf(names), unit: names.unit }),
    ),
    rule(folders, ANY_FILE, PLAIN),
  ];
}

/** What `openshift-install gather bootstrap` writes, with or without its root folder. */
export const installerBundle: Layout = {
  kind: "installer-bundle",
  rules: [
    // Manifests that were to be applied, not objects that a cluster held.
    rule("rendered-assets/**", ANY_FILE, PLAIN),
    ...hostRules("control-plane/:node"),
    ...hostRules("bootstrap"),
    ...unitStatusRules("unit-status", () => "bootstrap"),
    rule("", /^failed-units\.txt$/, data("failed-units", "bootstrap")),
    rule("resources", /\.json$/, RESOURCES),
    rule("serial", /^(?<node>.+?)[-.]serial(?:console)?\.log$/, ({ node }) => log({ kind: "console", node })),
    rule("serial", /\.log$/, log({ kind: "console" })),
    rule("clusterapi", ANY_FILE, UNKNOWN),
  ],
};
