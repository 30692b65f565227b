import type { Resource } from "../../../model/resources";
import type { Setting } from "../../graph/settings";
import { addressWrong, type Flaw } from "./flaw";
import type { Inquiry } from "./inquiry";

const LISTENS = /^(?:(?:APP|HTTP|SERVER)_)?(?:HOST|PORT)$|BIND|LISTEN/i;
const FLAG = /--(?:bind|listen|host)(?:-addr(?:ess)?)?[= ](\S+)/;
const ADDRESS = /^(?<host>[a-z\d.]*?)(?:(?:^|:)(?<port>\d{2,5}))?$/;

function addressIn({ variable, value }: Setting): Partial<Record<"host" | "port", string>> {
  const text = variable === null ? FLAG.exec(value)?.[1] : LISTENS.test(variable) ? value : undefined;
  return (text && ADDRESS.exec(text)?.groups) || {};
}

/** For a running pod that refuses connections to a port: the setting that has it listen somewhere else. */
export function listensElsewhere(pod: Resource, port: string | null, inquiry: Inquiry): Flaw | null {
  if (!/^\d+$/.test(port ?? "")) return null;
  const told = inquiry.settingsOf(pod).map((setting) => ({ setting, ...addressIn(setting) }));
  const loopback = told.find((one) => /^(?:127\.|localhost$)/.test(one.host ?? "") && (one.port ?? port) === port);
  const other = told.some((one) => one.port === port) ? undefined : told.find((one) => one.port);
  const found = loopback ?? other;
  if (!found) return null;
  const [owner, { label, holder, evidence }] = [inquiry.owner(pod), found.setting];
  return {
    rule: addressWrong,
    object: owner,
    concerns: [holder],
    clause: loopback
      ? `${owner.name} listens only on ${found.host} (${label}), where nothing outside its pod can reach it`
      : `${owner.name} listens on port ${found.port} (${label}), but is called on port ${port}`,
    advice: loopback
      ? "Have it listen on 0.0.0.0."
      : "Make that setting, the probes and the Service agree on one port.",
    evidence: [evidence(loopback ? found.host : found.port)],
    certainty: "medium",
  };
}
