import { child, descendants, type Entry } from "../../../parse/capture/outline";
import { cite, type Draft, type Fields, PRESENT } from "../draft";
import {
  commaList,
  integer,
  labelMap,
  labelSelector,
  numberOrText,
  reference,
  stated,
  subsetOf,
  truth,
} from "../values";
import { type Describer, itemsOf, read, rowsOf, textOf } from "./entries";

/** Cuts a flat run of entries into groups, each of which starts at `key`. */
function groupsOf(entries: readonly Entry[], key: string): Entry[] {
  const groups: Entry[] = [];
  for (const entry of entries) {
    if (entry.key === key) groups.push({ ...entry, children: [] });
    groups.at(-1)?.children.push(entry);
  }
  return groups;
}

function servicePort(text: string): Fields {
  const [, name, port, protocol] = /^(?:(\S+)\s+)?(\S+)\/(\w+)$/.exec(text) ?? [];
  return { name: stated(name), port: numberOrText(port), protocol };
}

export function ingressPoints(text: string | undefined): Draft {
  return commaList(text).map((point) => ({
    [/^[\d.]+(?: |$)|:/.test(point) ? "ip" : "hostname"]: point.split(" ")[0],
  }));
}

const describeService: Describer = (service) => ({
  spec: {
    selector: read(service, "Selector", labelMap),
    type: read(service, "Type"),
    clusterIP: read(service, "IP"),
    clusterIPs: read(service, "IPs", commaList),
    ipFamilyPolicy: read(service, "IP Family Policy"),
    ipFamilies: read(service, "IP Families", commaList),
    externalIPs: read(service, "External IPs", commaList),
    externalName: read(service, "External Name"),
    ports: groupsOf(service.children, "Port").map((port) =>
      cite(port, {
        ...servicePort(port.value),
        targetPort: read(port, "TargetPort", (text) => servicePort(text).port),
        nodePort: read(port, "NodePort", (text) => servicePort(text).port),
        appProtocol: read(port, "AppProtocol"),
      }),
    ),
    sessionAffinity: read(service, "Session Affinity"),
    externalTrafficPolicy: read(service, "External Traffic Policy"),
    internalTrafficPolicy: read(service, "Internal Traffic Policy"),
  },
  status: { loadBalancer: { ingress: read(service, "LoadBalancer Ingress", ingressPoints) } },
});

/** The Endpoints object that a Service's description quotes: the first few ready addresses. */
export function quotedEndpoints(service: Entry): Fields | null {
  const first = child(service, "Endpoints");
  if (!first) return null;
  const subsets = groupsOf(service.children, "Port").map((port) =>
    read(port, "Endpoints", (text) => subsetOf(text, servicePort(port.value))),
  );
  return { metadata: { name: cite(first, textOf(service, "Name")), namespace: textOf(service, "Namespace") }, subsets };
}

function portsOf(parent: Entry): Draft {
  return rowsOf(descendants(child(parent, "Ports"))).map((row) =>
    cite(row, { name: row.cells.Name, port: integer(row.cells.Port), protocol: row.cells.Protocol }),
  );
}

const describeEndpoints: Describer = (endpoints) => {
  const addresses = (text: string): Draft => commaList(text).map((ip) => ({ ip }));
  const subsets = groupsOf(child(endpoints, "Subsets")?.children ?? [], "Addresses").map((subset) => ({
    addresses: read(subset, "Addresses", addresses),
    notReadyAddresses: read(subset, "NotReadyAddresses", addresses),
    ports: portsOf(subset),
  }));
  return { subsets: cite(child(endpoints, "Subsets"), subsets) };
};

const describeSlice: Describer = (slice) => ({
  addressType: read(slice, "AddressType"),
  ports: portsOf(slice),
  endpoints: child(slice, "Endpoints")?.children.map((endpoint) =>
    cite(endpoint, {
      addresses: commaList(endpoint.value),
      conditions: { ready: read(child(endpoint, "Conditions"), "Ready", truth) },
      targetRef: read(endpoint, "TargetRef", reference),
      nodeName: read(endpoint, "NodeName"),
    }),
  ),
});

function backend(text: string): Draft {
  const [, name, port] = /^([\w.-]+):([\w-]+)/.exec(text) ?? [];
  return name && { service: { name, port: /^\d+$/.test(port ?? "") ? { number: integer(port) } : { name: port } } };
}

const describeIngress: Describer = (ingress) => {
  const hosts = child(ingress, "Rules")?.children.filter(({ text }) => !/^\s*(?:Host\s+Path|----)/.test(text)) ?? [];
  const rules = hosts.map((host) => {
    const paths = descendants(host).map((entry) => {
      const [, path, target = ""] = /^(\/\S*)?\s*(.*)$/.exec(entry.text.trim()) ?? [];
      return cite(entry, { path, backend: backend(target) });
    });
    const [name] = host.text.trim().split(/\s/);
    return cite(host, { host: name === "*" ? undefined : name, http: { paths } });
  });
  return {
    spec: {
      ingressClassName: read(ingress, "Ingress Class"),
      defaultBackend: read(ingress, "Default backend", (text) =>
        text.startsWith("default-http-backend:") ? undefined : backend(text),
      ),
      tls: itemsOf(child(ingress, "TLS")).map((item) => {
        const [, secretName, names] = /^(?:(\S+) terminates|SNI routes) ?(.*)$/.exec(item.text) ?? [];
        return cite(item, { secretName, hosts: commaList(names) });
      }),
      rules,
    },
    status: { loadBalancer: { ingress: read(ingress, "Address", ingressPoints) } },
  };
};

const describeRoute: Describer = (route) => ({
  spec: {
    host: read(route, "Requested Host"),
    path: read(route, "Path"),
    tls: { termination: read(route, "TLS Termination"), insecureEdgeTerminationPolicy: read(route, "Insecure Policy") },
    port: {
      targetPort: read(route, "Endpoint Port", (text) => (text.startsWith("<") ? undefined : numberOrText(text))),
    },
    to: read(route, "Service", (name) => ({ kind: "Service", name })),
  },
  status: rejectionsOf(child(route, "Requested Host")),
});

/** "rejected by router default: (host x) HostAlreadyClaimed (2 hours ago)", and the router's message beneath it. */
function rejectionsOf(host: Entry | undefined): Draft {
  const lines = host ? descendants(host) : [];
  const ingress = lines.flatMap((line, at) => {
    const [, routerName, reason] = /rejected by router (\S+?):? (?:\(host \S+\) ?)?(\w+)/.exec(line.text) ?? [];
    const next = lines[at + 1];
    const message =
      next && !/(?:exposed on|rejected by) router/.test(next.text) ? cite(next, next.text.trim()) : undefined;
    return reason
      ? cite(line, { routerName, conditions: [{ type: "Admitted", status: "False", reason, message }] })
      : [];
  });
  return ingress.length > 0 ? { ingress } : undefined;
}

function policyRules(section: Entry | undefined, peers: "from" | "to"): Draft {
  if (!section || section.children[0]?.text.trim().startsWith("<none>")) return undefined;
  const rules: Entry[][] = [[]];
  for (const entry of section.children) {
    if (entry.text.trim().startsWith("---")) rules.push([]);
    else rules.at(-1)?.push(entry);
  }
  return rules.map((entries) => {
    const limits = entries.filter(({ value }) => !value.startsWith("<any>"));
    const ports = limits
      .filter(({ key }) => key.startsWith("To Port"))
      .map((entry) => {
        const [, port, endPort, protocol] = /^(\d+(?=-\d)|[^/]*)(?:-(\d+))?\/(\w+)$/.exec(entry.value) ?? [];
        return cite(entry, { port: numberOrText(port), endPort: integer(endPort), protocol });
      });
    const others = limits
      .filter(({ key }) => key === "From" || key === "To")
      .map((peer) => {
        const block = child(peer, "IPBlock");
        return cite(peer, {
          namespaceSelector: read(peer, "NamespaceSelector", labelSelector),
          podSelector: read(peer, "PodSelector", labelSelector),
          ipBlock: { cidr: read(block, "CIDR"), except: read(block, "Except", commaList) },
        });
      });
    return limits.length === 0 ? cite(entries[0], PRESENT) : { ports, [peers]: others };
  });
}

const describePolicy: Describer = (policy) => {
  const spec = child(policy, "Spec");
  return {
    spec: cite(spec, {
      podSelector: read(spec, "PodSelector", labelSelector),
      ingress: policyRules(child(spec, "Allowing ingress traffic"), "from"),
      egress: policyRules(child(spec, "Allowing egress traffic"), "to"),
      policyTypes: read(spec, "Policy Types", commaList),
    }),
  };
};

export const NETWORK_DESCRIBERS: Record<string, Describer> = {
  Service: describeService,
  Endpoints: describeEndpoints,
  EndpointSlice: describeSlice,
  Ingress: describeIngress,
  Route: describeRoute,
  NetworkPolicy: describePolicy,
};
